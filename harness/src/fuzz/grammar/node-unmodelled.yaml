# The forms for what the model lacks. A reference runtime judges their logs.
# Only the main thread prints, and every worker and child ends by itself, whatever the shrinker removes.
needs:
  worker:
    script: const { Worker } = require('worker_threads');
    module: import { Worker } from 'node:worker_threads';
  children: { script: "const children = require('child_process');", module: "import children from 'node:child_process';" }
  idle: { files: { idle.cjs: "// Does nothing.\n" } }
  throws: { files: { throws.cjs: "throw new Error('no');\n" } }
  exits: { files: { exits.cjs: "process.exit(3);\n" } }
  posts:
    files:
      posts.cjs: |
        const { parentPort } = require('worker_threads');
        parentPort.postMessage('a');
        parentPort.postMessage('b');
  replies:
    files:
      replies.cjs: |
        const { parentPort } = require('worker_threads');
        parentPort.once('message', (text) => parentPort.postMessage(text));
  waits: { files: { waits.cjs: "setInterval(() => {}, 1000);\n" } }
  sends: { files: { sends.cjs: "process.send('a', () => process.send('b'));\n" } }
  listens: { files: { listens.cjs: "process.on('message', () => {});\nprocess.send('a');\n" } }

apis:
  - name: workers
    about: worker threads (needs --reference)
    since: 18
    chance: 25
    rules: [worker-threads]
    words: [Worker, terminate, online]
    forms:
      - { sort: worker, code: "new Worker('./idle.cjs')", needs: [worker, idle] }
      - { sort: worker, code: "new Worker('./exits.cjs')", needs: [worker, exits], weight: 5 }
      - { sort: worker, code: "new Worker('./throws.cjs').on('error', `fn error`)", needs: [worker, throws], weight: 5 }
      - { sort: worker, code: "new Worker('./posts.cjs').on('message', `listener message`)", needs: [worker, posts] }
      - binds: worker
        next: [worker, maybe worker]
        inside: [maybe worker]
        code: const worker# = `worker`;
      - binds: worker
        needs: [worker, replies]
        next: [maybe worker]
        weight: 5
        code: |
          const worker# = new Worker('./replies.cjs').once('message', `fn reply`);
          worker#.postMessage('a');
      - binds: worker
        needs: [worker, waits]
        next: [worker]
        weight: 5
        code: |
          const worker# = new Worker('./waits.cjs').on('online', () => {
            worker#.terminate();
            `do online`
          });
      - { tag: worker, uses: worker, code: "worker#.on('exit', `fn worker exit`);", weight: 25 }
      - { tag: worker, uses: worker, code: "worker#.on('online', `fn online`);" }
      - { tag: worker, uses: worker, code: "worker#.terminate().then(`fn terminated`);", weight: 6 }

  - name: children
    about: child processes (needs --reference)
    since: 18
    chance: 25
    rules: [child-processes]
    words: [spawn, execFile, execFileSync, fork, kill, disconnect, stdin, stdout]
    forms:
      - { sort: command, code: "'true'" }
      - { sort: command, code: "'echo a'" }
      - { sort: command, code: "'exit 3'", weight: 5 }
      - { sort: command, code: "'echo a; exit 3'", weight: 3 }
      - { sort: child, code: "children.spawn('sh', ['-c', `command`])", needs: [children], weight: 25 }
      - { sort: child, code: "children.spawn('./missing').on('error', `fn failed spawn`)", needs: [children], weight: 6 }
      - { sort: child, code: "children.execFile('sh', ['-c', `command`], `fn executed`)", needs: [children] }
      - binds: child
        next: [child, maybe child]
        inside: [maybe child]
        weight: 20
        code: const child# = `child`;
      - binds: child
        needs: [children]
        next: [child, maybe child]
        weight: 4
        code: |
          const child# = children.spawn('cat');
          child#.stdin.on('error', () => {}).end('a', `fn input ended`);
      - binds: child
        needs: [children]
        next: [child, maybe child]
        weight: 4
        code: |
          const child# = children.spawn('cat').on('spawn', () => {
            child#.kill();
            `do killed`
          });
      - binds: child
        needs: [children, sends]
        next: [maybe child]
        weight: 4
        code: |
          const child# = children.fork('./sends.cjs', { silent: true }).on('message', `listener message`);
      - binds: child
        needs: [children, listens]
        next: [maybe child]
        weight: 3
        code: |
          const child# = children.fork('./listens.cjs', { silent: true }).on('disconnect', `fn disconnect`).once('message', () => {
            child#.disconnect();
            `do message`
          });
      - { code: "children.execFileSync('true');", needs: [children], weight: 2 }
      - { tag: child, uses: child, code: "child#.on('exit', `fn child exit`);", weight: 15 }
      - { tag: child, uses: child, code: "child#.on('close', `fn child close`);", weight: 15 }
      - { tag: child, uses: child, code: "child#.on('spawn', `fn spawn`);" }
      - { tag: child, uses: child, code: "child#.stdout?.once('data', `fn output`);", weight: 6 }
      - { tag: child, uses: child, code: "child#.stdout?.resume().on('end', `fn output end`);", weight: 6 }
