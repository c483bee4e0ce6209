# The program says what may come next. Where it says nothing, files are offered.
function __tickfsm_cli_offers
    set -l before (commandline -opc)
    set -l begun (commandline -ct)
    tickfsm-cli --complete $before[2..] "$begun" 2>/dev/null | string match -e \t
end
complete -c tickfsm-cli -n '__tickfsm_cli_offers >/dev/null' -f -a '(__tickfsm_cli_offers)'
