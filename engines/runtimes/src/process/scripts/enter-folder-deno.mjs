// As enter-folder.cjs. Loading Node's `process` ahead of a program would change how Deno orders its ticks.
const { chdir, mainModule } = Reflect.get(globalThis, 'Deno');
chdir(new URL('.', mainModule));
