title: A top-level await holds back the importer, but not a sibling
rules: [module-evaluation]
module: true
source: |
  import './slow.mjs';
  import './sibling.mjs';
  console.log('main');
files:
  slow.mjs: |
    console.log('slow starts');
    await new Promise((resolve) => setTimeout(resolve, 0));
    console.log('slow ends');
  sibling.mjs: |
    console.log('sibling');
expect: [slow starts, sibling, slow ends, main]
