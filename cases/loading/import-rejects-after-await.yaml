title: A dependency that throws after an await rejects the import, and its importer never runs
rules: [module-loading, module-evaluation]
source: |
  import('./importer.mjs').catch(() => console.log('import rejected'));
files:
  importer.mjs: |
    import './failing.mjs';
    console.log('importer');
  failing.mjs: |
    await new Promise((resolve) => setImmediate(resolve));
    console.log('about to throw');
    throw new Error();
expect:
  node@18+: [about to throw, import rejected]
