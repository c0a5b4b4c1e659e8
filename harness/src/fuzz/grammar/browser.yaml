# A browser's forms. form.rs explains the keys and the holes.
needs:
  button:
    html: <div id="panel"><button id="button">Press</button></div>
    script: const button = document.querySelector('#button');
  box:
    html: '<div id="box" style="width: 100px; height: 20px"></div>'
    script: const box = document.querySelector('#box');
  output:
    html: <p id="output">start</p>
    script: const output = document.querySelector('#output');
    watch: { paint: "#output" }
  layouts: { watch: { layout: true } }
  click: { input: [click: "#button"] }
  key: { input: [key: a] }
  hidden: { hidden: true }
  data: { files: { data.txt: "text\n" } }

apis:
  - name: timer-nesting
    subset: wintertc
    about: chains of timers long enough to be clamped
    chance: 5
    forms:
      - code: |
          (function nest(depth) {
            if (depth < 6) return setTimeout(nest, 0, depth + 1);
            setTimeout(`fn clamped`, 0);
            `more nested`
          })(0);

  - name: frames
    about: requestAnimationFrame and cancelAnimationFrame
    chance: 35
    words: [requestAnimationFrame, cancelAnimationFrame]
    forms:
      - { code: "requestAnimationFrame(`fn frame`);", plain: true, weight: 25 }
      - { binds: frame, code: "const frame# = requestAnimationFrame(`fn frame`);", later: [frame], weight: 3 }
      - binds: frame
        inside: [frame]
        weight: 2
        code: |
          requestAnimationFrame(`fn frame`);
          const frame# = requestAnimationFrame(`fn frame`);
      - { tag: frame, uses: frame, code: "cancelAnimationFrame(frame#);" }
      - { sort: promise, code: "new Promise(requestAnimationFrame)", weight: 3 }

  - name: idle
    about: requestIdleCallback, with timeouts, and cancelIdleCallback
    words: [requestIdleCallback, cancelIdleCallback]
    forms:
      - { code: "requestIdleCallback(`fn idle`);", weight: 15 }
      - { code: "requestIdleCallback(`fn idle`, { timeout: `delay` });", weight: 6 }
      - { binds: idle, code: "const idle# = requestIdleCallback(`fn idle`);", later: [idle], weight: 3 }
      - { tag: idle, uses: idle, code: "cancelIdleCallback(idle#);" }

  - name: scheduler
    about: scheduler.postTask, scheduler.yield and TaskController
    words: [postTask, scheduler, TaskController, setPriority, delay]
    forms:
      - { code: "scheduler.postTask(`fn task`);" }
      - { code: "scheduler.postTask(`fn task`, { priority: `priority` });", weight: 15 }
      - { code: "scheduler.postTask(`fn task`, { delay: `delay` });", weight: 4 }
      - { code: "scheduler.postTask(`fn task`).then(`fn done`);", weight: 4 }
      - { code: "scheduler.yield().then(`fn yielded`);", weight: 6 }
      - weight: 6
        code: |
          scheduler.postTask(async () => {
            await scheduler.yield();
            `async continued`
          }, { priority: `priority` });
      - binds: tasks
        later: [control]
        weight: 5
        code: |
          const controller# = new TaskController();
          scheduler.postTask(`fn task`, { signal: controller#.signal }).catch(`fn aborted`);
      - { tag: control, uses: tasks, code: "controller#.abort();" }
      - { tag: control, uses: tasks, code: "controller#.setPriority(`priority`);", weight: 20 }
      - { sort: priority, code: "'user-blocking'" }
      - { sort: priority, code: "'background'" }
      - { sort: priority, code: "'user-visible'", weight: 4 }

  - name: ports
    subset: wintertc
    about: MessageChannel
    chance: 25
    words: [MessageChannel, start, close]
    forms:
      - weight: 15
        code: |
          const channel# = new MessageChannel();
          channel#.port1.onmessage = `fn message`;
          channel#.port2.postMessage(0);
      - binds: channel
        next: [post]
        later: [post]
        inside: [maybe post]
        code: |
          const channel# = new MessageChannel();
          channel#.port1.onmessage = `listener message`;
      - binds: unstarted
        later: [start]
        weight: 4
        code: |
          const channel# = new MessageChannel();
          channel#.port1.addEventListener('message', `fn message`);
          channel#.port2.postMessage(0);
      - { tag: post, uses: channel, code: "channel#.port2.postMessage(0);", weight: 30 }
      - { tag: post, uses: channel, code: "channel#.port2.close();", weight: 2 }
      - { tag: start, uses: unstarted, code: "channel#.port1.start();" }

  - name: window-messages
    about: window.postMessage
    words: [postMessage]
    forms:
      - { code: "addEventListener('message', `fn posted`, { once: true });", next: [window-post], weight: 5 }
      - { code: "addEventListener('message', `listener posted`);", next: [window-post], later: [window-post] }
      - { tag: window-post, code: "postMessage(0, '*');" }

  - name: broadcast
    about: BroadcastChannel
    chance: 8
    words: [BroadcastChannel]
    forms:
      - binds: broadcast
        code: const sender# = new BroadcastChannel('news#');
        next: [tune, maybe tune, broadcast]
        later: [maybe broadcast]
      - { tag: tune, uses: broadcast, code: "new BroadcastChannel('news#').onmessage = `listener broadcast`;" }
      - { tag: broadcast, uses: broadcast, code: "sender#.postMessage(0);" }

  - name: fetch
    about: fetch, reading the body, and aborting
    chance: 8
    words: [fetch, text]
    forms:
      - { code: "fetch('data.txt').then(`fn response`);", needs: [data] }
      - { code: "fetch('data.txt').then((response) => response.text()).then(`fn body`);", needs: [data] }
      - { tag: signal, uses: controller, code: "fetch('data.txt', { signal: controller#.signal }).then(`fn response`, `fn aborted`);", needs: [data] }

  - name: mutations
    about: MutationObserver
    chance: 16
    words: [MutationObserver, takeRecords, disconnect]
    forms:
      - { code: "new MutationObserver(`listener mutation`).observe(box, { attributes: true });", needs: [box], later: [mutate, maybe mutate], inside: [maybe mutate] }
      - { code: "new MutationObserver(`listener mutation`).observe(box, { childList: true });", needs: [box], later: [mutate, mutate] }
      - binds: observer
        needs: [box]
        next: [mutate]
        later: [observer, maybe mutate]
        weight: 4
        code: |
          const observer# = new MutationObserver(`listener mutation`);
          observer#.observe(box, { attributes: true, childList: true });
      - { tag: mutate, code: "box.setAttribute('title', 'new');", needs: [box] }
      - { tag: mutate, code: "box.append(document.createElement('i'));", needs: [box] }
      - { tag: observer, uses: observer, code: "observer#.takeRecords();" }
      - { tag: observer, uses: observer, code: "observer#.disconnect();" }

  - name: events
    about: listeners, capture and bubbling, element.click and dispatchEvent
    words: [click, dispatchEvent, stopPropagation, capture]
    forms:
      - { code: "button.addEventListener('click', `listener click`);", needs: [button], next: [maybe listen], later: [fire, maybe fire], inside: [maybe listen] }
      - { tag: listen, code: "button.addEventListener('click', `fn once`, { once: true });", needs: [button] }
      - { tag: listen, code: "document.addEventListener('click', `listener bubble`);" }
      - { tag: listen, code: "document.addEventListener('click', `listener capture`, { capture: true });" }
      - { tag: listen, code: "button.addEventListener('click', `listener capture`, { capture: true });", needs: [button], weight: 5 }
      - { tag: listen, code: "button.addEventListener('click', (event) => event.stopPropagation());", needs: [button], weight: 2 }
      - { tag: fire, code: "button.click();", needs: [button] }
      - { tag: fire, code: "button.dispatchEvent(new Event('click', { bubbles: true }));", needs: [button], weight: 5 }

  - name: input
    about: a real user's click or key
    chance: 6
    words: [click, keydown, keyup, mousedown]
    forms:
      - { code: "button.addEventListener('click', `listener click`);", needs: [button, click], within: top, next: [maybe listen, maybe press] }
      - { code: "addEventListener('keydown', `fn keydown`);", needs: [key], within: top, next: [maybe release], weight: 5 }
      - { tag: press, code: "button.addEventListener('mousedown', `fn mousedown`);", needs: [button] }
      - { tag: press, code: "document.addEventListener('click', `listener bubble`);" }
      - { tag: release, code: "addEventListener('keyup', `fn keyup`);" }

  - name: resize
    about: ResizeObserver
    chance: 8
    words: [ResizeObserver]
    forms:
      - { code: "new ResizeObserver(`listener resize`).observe(box);", needs: [box], later: [resize], inside: [maybe resize] }
      - { tag: resize, code: "box.style.width = '#0px';", needs: [box] }

  - name: intersection
    about: IntersectionObserver
    chance: 6
    words: [IntersectionObserver]
    forms:
      - { code: "new IntersectionObserver(`listener intersection`).observe(box);", needs: [box] }

  - name: paint
    about: text that does or does not reach the screen
    chance: 6
    words: [textContent]
    forms:
      - { code: "output.textContent = `label text`;", needs: [output], weight: 20 }

  - name: layout
    about: forced layouts
    chance: 4
    words: [offsetWidth]
    forms:
      - code: |
          box.style.width = '#0px';
          box.offsetWidth;
        needs: [box, layouts]
        later: [maybe measure]
      - { tag: measure, code: "box.offsetWidth;", needs: [box, layouts] }

  - name: exceptions
    subset: wintertc
    about: throw, reportError and the error event
    words: [throw, reportError]
    forms:
      - { code: "throw new Error('thrown');", within: end, first: [uncaught], weight: 15 }
      - { code: "reportError(new Error('reported'));", first: [uncaught], weight: 3 }
      - { tag: uncaught, code: "addEventListener('error', `listener error`);" }

  - name: rejections
    subset: wintertc
    about: unhandledrejection and rejectionhandled
    words: [unhandledrejection, rejectionhandled]
    forms:
      - { code: "`rejected`;", first: [unhandled] }
      - { binds: rejection, code: "const rejection# = `rejected`;", first: [unhandled, handled], later: [handle] }
      - { tag: unhandled, code: "addEventListener('unhandledrejection', `listener unhandled`);" }
      - { tag: handled, code: "addEventListener('rejectionhandled', `listener handled`);" }
      - { tag: handle, uses: rejection, code: "rejection#.catch(`fn catch`);" }

  - name: scripts
    about: several script elements, DOMContentLoaded and load
    chance: 8
    words: [DOMContentLoaded, load, defer, script]
    forms:
      - { code: "document.addEventListener('DOMContentLoaded', `fn parsed`);", within: top }
      - { code: "addEventListener('load', `fn load`);", within: top }
      - { code: '<script src="`classic classic`"></script>', within: page, weight: 5 }
      - { code: '<script src="`classic deferred`" defer></script>', within: page, weight: 5 }
      - { code: '<script src="`classic async`" async></script>', within: page, weight: 3 }
      - { code: '<script src="`module module`" type="module"></script>', within: page, weight: 5 }

  - name: hidden
    about: a page that is hidden throughout
    chance: 2
    words: [hidden]
    forms:
      - { code: "console.log(`label hidden`, document.hidden);", needs: [hidden], within: top, weight: 40 }
