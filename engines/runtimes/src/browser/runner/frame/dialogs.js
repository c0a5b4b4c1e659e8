/** @import { Run } from '../run.js' */
/** @import { Tools } from '../types.js' */

/**
 * Logs each dialog, lets the browser show it until loopcheck closes it, and gives the user's answer.
 * @param {Run} run
 * @param {Tools} tools
 */
export function watchDialogs(run, { around }) {
  const { apply } = Reflect;
  const answers = [...run.job.answers];

  for (const kind of ['alert', 'confirm', 'prompt']) {
    around(window, kind, (native, self, args) => {
      if (run.isOver) return undefined;
      // Only `alert` tells a missing message from an undefined one.
      const hasMessage = kind === 'alert' ? args.length > 0 : args[0] !== undefined;
      const message = hasMessage ? `${args[0]}` : '';
      const suggestion = kind === 'prompt' && args[1] !== undefined ? `${args[1]}` : '';
      const answer = kind === 'alert' ? 'ok' : (answers.shift() ?? 'ok');
      if (kind === 'confirm' && answer !== 'ok' && answer !== 'cancel') {
        return run.refuse(`the answer \`${answer}\` to \`confirm\`, which takes \`ok\` or \`cancel\``);
      }
      if (!run.job.dialogs) return run.refuse(`\`${kind}\`, called by a name that the program's text does not have`);
      if (run.awaitsRelease && navigator.vendor.startsWith('Apple')) {
        return run.refuse('a dialog while a key or the mouse button is down, whose release WebKit gives to the dialog');
      }

      run.enter();
      run.print(message === '' ? `[${kind}]` : `[${kind}] ${message}`);
      run.send({ dialog: true });
      try {
        apply(native, self, [message]);
      } finally {
        run.send({ dialog: false });
      }
      if (kind === 'alert') return undefined;
      if (kind === 'confirm') return answer === 'ok';
      if (answer === 'cancel') return null;
      return answer === 'ok' ? suggestion : answer;
    });
  }
}
