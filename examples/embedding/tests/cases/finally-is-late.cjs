// A bare program may print whatever the model permits.
Promise.resolve().finally(() => {}).then(() => console.log('after finally'));
Promise.resolve().then(() => {}).then(() => console.log('after then'));
