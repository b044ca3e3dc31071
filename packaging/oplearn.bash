# shellcheck shell=bash
# Completion for oplearn. Commands, flags and their choices come from --help, so they cannot fall behind.
_oplearn() {
    local program=$1 current=$2 previous=$3 words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')
    elif [[ $current == -* ]]; then
        words="--help $("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-o, \)\{0,1\}\(--[a-z-]*\).*/\2/p')"
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n "s/^  $previous \([a-z-]*|[a-z|-]*\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _oplearn oplearn
