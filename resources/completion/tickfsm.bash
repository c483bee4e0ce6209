# shellcheck shell=bash
_tickfsm() {
    COMPREPLY=()
    [[ $2 != -* ]] || mapfile -t COMPREPLY < <(compgen -W '--export-image --help --help-all --version' -- "$2")
}
complete -o default -F _tickfsm tickfsm
