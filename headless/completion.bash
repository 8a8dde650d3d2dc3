# shellcheck shell=bash
# Completion for orrery and orrery-view. It reads their help, so it is never out of date.

_orrery() {
  local program=$1 word=$2 before=$3 call=("$1") words=
  if [[ ${program##*/} == orrery ]]; then
    if ((COMP_CWORD == 1)); then
      words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
      mapfile -t COMPREPLY < <(compgen -W "$words --help --version" -- "$word")
      return
    fi
    call+=("${COMP_WORDS[1]}")
  fi
  local help line
  help=$("${call[@]}" --help 2>/dev/null)
  line=$(grep -m 1 -F -e "  $before " <<<"$help")
  if [[ $word == -* ]]; then
    words=$(sed -n 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")
  elif [[ $before == --* && $line =~ ^\ \ --[a-z-]+\ ([^ ]+) ]]; then
    [[ ${BASH_REMATCH[1]} =~ ^[a-z0-9]+(\|[a-z0-9]+)+$ ]] && words=${BASH_REMATCH[0]//|/ }
  elif [[ ${help%%$'\n'*} == *SCENE* ]]; then
    words=$("${program%-view}" scenes 2>/dev/null | cut -d ' ' -f 1)
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$word")
  fi
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _orrery orrery orrery-view
