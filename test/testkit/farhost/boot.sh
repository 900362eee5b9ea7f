# shellcheck shell=bash
# The far host's first process. Its arguments are the folder of its settings, the unpacked sshd and Claude Code.
# Every mount is private to its namespace.
set -euo pipefail

# What it needs is brought in first, because it may lie in a folder that is then hidden.
mount -t tmpfs -o mode=755 none /usr/local
mkdir /usr/local/{bin,etc,sshd}
touch /usr/local/bin/claude
mount --bind "$1" /usr/local/etc
mount --bind -o ro "$2" /usr/local/sshd
mount --bind -o ro "$3" /usr/local/bin/claude
mount --bind /usr/local/etc/passwd /etc/passwd
mount --bind /usr/local/etc/group /etc/group

mount -t tmpfs -o mode=1777 none /tmp
mount -t tmpfs -o mode=755 none /run
mount -t tmpfs -o mode=755 none /home
mkdir /run/sshd
cp -r /etc/skel /home/dev
install -D -m 600 /usr/local/etc/user.pub /home/dev/.ssh/authorized_keys
chown -R dev: /home/dev
echo devbox >/proc/sys/kernel/hostname

# The shell stays, to reap orphans.
/usr/local/sshd/usr/sbin/sshd -D -e -f /usr/local/etc/sshd_config &
wait
