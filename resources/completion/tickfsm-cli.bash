# shellcheck shell=bash
# The program says what may come next. Where it says nothing, files are offered.
_tickfsm_cli() {
    mapfile -t COMPREPLY < <(tickfsm-cli --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _tickfsm_cli tickfsm-cli
