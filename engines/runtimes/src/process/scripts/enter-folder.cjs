// A wrapper starts in the user's folder. This moves on to the program's.
process.chdir(require('path').dirname(process.argv[1]));
