#!/bin/sh
# Removes what install.sh has installed under the same prefix.
exec "$(dirname "$0")/install.sh" --uninstall "$@"
