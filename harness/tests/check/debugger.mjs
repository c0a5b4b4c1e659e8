// Stops in the function that starts on a line, waits there, and prints the type of an expression.
//
//   node debugger.mjs URL FILE LINE EXPRESSION
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const [url, file, line, expression] = process.argv.slice(2);
const socket = new WebSocket(url);
const send = (id, method, params) => socket.send(JSON.stringify({ id, method, params }));

socket.onmessage = async ({ data }) => {
  const { id, method, params, result } = JSON.parse(data);
  if (method === 'Debugger.paused') {
    // On a real loop, this would be long enough for everything else to finish first.
    await sleep(200);
    send(4, 'Debugger.evaluateOnCallFrame', { callFrameId: params.callFrames[0].callFrameId, expression });
  } else if (id === 4) {
    console.log(result.result.type);
    send(5, 'Debugger.resume');
  }
};
await once(socket, 'open');
send(1, 'Debugger.enable');
send(2, 'Debugger.setBreakpointByUrl', { urlRegex: `${file}$`, lineNumber: Number(line) - 1, columnNumber: 17 });
send(3, 'Runtime.runIfWaitingForDebugger');
