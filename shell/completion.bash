# Completion of spillway in Bash. It asks the program itself, so it knows every command, flag and choice.
# shellcheck shell=bash

_spillway() {
  local program=$1 word=$2 previous=$3 choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$program" --help | sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+) .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2> /dev/null | sed -nE 's/^  (-[a-z],)?(--[a-z-]+).*/\2/p')
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    choices=$("$program" "${COMP_WORDS[1]}" --help 2> /dev/null |
      sed -nE "s/^  $previous ([a-z0-9]+(\|[a-z0-9]+)+).*/\1/p" | tr '|' ' ')
  fi
  COMPREPLY=()
  while read -r choices; do COMPREPLY+=("$choices"); done < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _spillway spillway
