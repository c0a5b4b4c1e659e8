# Each line of input lists the live process groups. Input ends when loopcheck does, by whatever cause.
# $1 is how the paths of its temporary folders start. Those of a snap are in its folder under $HOME.
# It keeps standard error open, so whoever reads that to its end has waited for the clearing up.
exec 3>&2 2>/dev/null
PATH=$PATH:/usr/bin:/bin
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for folder in "$1"* "$HOME"/snap/*/common/"${1##*/}"*; do
  if [ -d "$folder" ]; then
    rm -rf -- "$folder" || { sleep 1; chmod -R u+rwx "$folder"; rm -rf -- "$folder"; }
  fi
done
