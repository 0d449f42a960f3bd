#!/bin/sh
# The image's `bigtwo` command. Some services give a container a volume that only root may write to,
# so it starts as root, hands the volume to an ordinary user, and becomes that user.
set -eu
user=10001

if [ "$(id -u)" = 0 ]; then
  chown -R "$user:$user" "$XDG_DATA_HOME" || echo "Could not give $XDG_DATA_HOME to user $user." >&2
  export HOME="$XDG_DATA_HOME"
  exec setpriv --reuid "$user" --regid "$user" --clear-groups --no-new-privs python -P -m bot "$@"
fi
exec python -P -m bot "$@"
