# shellcheck shell=bash
# set_up NEED... installs what is missing for jdk, window, servers, xvfb or digesters, and exports JAVA_HOME.

# shellcheck source=scripts/lib/jdk.sh
. "${BASH_SOURCE[0]%/*}/jdk.sh"
# shellcheck source=scripts/lib/apt.sh
. "${BASH_SOURCE[0]%/*}/apt.sh"

say() { printf 'cachetriage: %s\n' "$*" >&2; }

stop() {
  say "$@"
  exit 2
}

has() { command -v "$1" >/dev/null 2>&1; }

on_linux() { [ "$(uname -s)" = Linux ]; }

set_up() {
  use_utf8
  find_missing "$@"
  [ -n "$missing" ] || return 0
  has apt-get || stop "Install these, then run the command again: $missing."
  say "Missing: $missing."
  # Chinese keys need the font, but its absence alone is no reason to stop a start.
  case " $* " in *' window '*) installed fonts-noto-cjk || packages="$packages fonts-noto-cjk" ;; esac
  apt_install "$packages"
  find_missing "$@"
  [ -z "$missing" ] || stop "Still missing after the installation: $missing."
}

# Under the C locale Java cannot read arguments or file names beyond ASCII.
use_utf8() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) if on_linux; then export LC_ALL=C.UTF-8; fi ;;
  esac
}

find_missing() {
  local need
  missing=''
  packages=''
  for need in "$@"; do "check_$need"; done
}

# lacks DESCRIPTION PACKAGE
lacks() {
  missing="${missing:+$missing, }$1"
  if has apt-get; then packages="${packages:+$packages }$(apt_name "$2")"; fi
}

# The Maven wrapper downloads with the JDK itself, and then has to unpack.
check_jdk() {
  find_jdk || lacks "a JDK $OLDEST_JDK or later" jdk
  has unzip || { has tar && has gzip; } || lacks unzip unzip
}

check_window() {
  on_linux || return 0
  has_library libgtk-3.so.0 libgtk-3-0 libgtk-3-0t64 || lacks 'GTK 3' gtk
  has_library libXtst.so.6 libxtst6 || lacks libXtst libxtst6
  has_library libXxf86vm.so.1 libxxf86vm1 || lacks libXxf86vm libxxf86vm1
  has_library libGL.so.1 libgl1 || lacks libGL libgl1
}

# These two packages hold the servers' programs but no system service.
check_servers() {
  has redis-server || has redis-check-rdb || lacks 'Redis (redis-server)' redis-tools
  has_mariadb || lacks 'MariaDB (mariadbd)' mariadb
}

check_xvfb() {
  on_linux || return 0
  has xvfb-run || lacks 'Xvfb (xvfb-run)' xvfb
  has xauth || lacks xauth xauth
  # TestFX clicks through AWT, which a headless JDK leaves out.
  [ -e "${JAVA_HOME-}/lib/libawt_xawt.so" ] || lacks 'AWT for the JDK' jre
}

# The tools that the slow-log benchmark compares with. Neither package has a system service.
check_digesters() {
  has pt-query-digest || lacks pt-query-digest percona-toolkit
  has mariadb-dumpslow || lacks mariadb-dumpslow mariadb-client
}

# An ordinary user's PATH leaves out the sbin folders.
has_mariadb() {
  if has mariadbd || [ -x /usr/local/sbin/mariadbd ]; then
    return 0
  elif has apt-get; then
    installed 'mariadb-server-core*'
  else
    [ -x /usr/sbin/mariadbd ]
  fi
}

# has_library FILE PACKAGE...  Where no list of libraries can be had, the program is left to try.
has_library() {
  local known
  if has apt-get; then
    installed "${@:2}"
  elif known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null); then
    [[ $known == *"$1"* ]]
  fi
}
