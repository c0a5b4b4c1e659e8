// A bare program may print whatever the model permits.
Promise.resolve().then(() => Promise.resolve()).then(() => console.log('after a promise'));
Promise.resolve().then(() => {}).then(() => console.log('after a value'));
