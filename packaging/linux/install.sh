#!/bin/sh
# Installs Espalier for this user, or under another prefix such as /usr/local.
set -eu

usage() {
	echo "usage: install.sh [--uninstall] [PREFIX]    (PREFIX is ~/.local unless given)" >&2
	exit 2
}

action=install
[ "${1:-}" != --uninstall ] || { action=uninstall && shift; }
case "$#:${1:-}" in
0:) bin=$HOME/.local/bin share=${XDG_DATA_HOME:-$HOME/.local/share} ;;
1:/*) bin=$1/bin share=$1/share ;;
1:[!-]*) bin=$PWD/$1/bin share=$PWD/$1/share ;;
*) usage ;;
esac
cd "$(dirname "$0")"

find bin share -type f | while read -r file; do
	case $file in
	bin/*) target=$bin/${file#bin/} mode=755 ;;
	*) target=$share/${file#share/} mode=644 ;;
	esac
	if [ $action = install ]; then
		install -D -m $mode "$file" "$target"
	else
		rm -f "$target"
	fi
done

if [ $action = install ]; then
	# A desktop may start programs without the user's PATH, so the entry names the whole path, quoted its way.
	quoted=$(printf '%s' "$bin/espalier" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
	entry=share/applications/app.espalier.desktop
	{
		grep -v '^Exec=' $entry
		printf 'Exec="%s" %%f\n' "$quoted"
	} >"$share/${entry#share/}"
else
	find "$share/doc/espalier" -depth -type d -empty -delete 2>/dev/null || true
fi

# A machine without a desktop has neither program, and needs neither.
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true

if [ $action = uninstall ]; then
	echo "Espalier is removed. Your documents and settings are still there."
	exit
fi
echo "Espalier is installed in $bin."
case :$PATH: in
*:"$bin":*) ;;
*) echo "Add that folder to PATH to run espalier-cli by its name." ;;
esac
