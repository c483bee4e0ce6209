complete -c tickfsm -l export-image -r -d 'Draw the chart to a picture and exit'
complete -c tickfsm -l help -d 'Print the options'
complete -c tickfsm -l help-all -d 'Print those of Qt too'
complete -c tickfsm -l version -d 'Print the version'
