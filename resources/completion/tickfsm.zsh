#compdef tickfsm
_arguments \
    '--export-image[Draw the chart to a picture and exit]:picture:_files' \
    '--help[Print the options]' \
    '--help-all[Print those of Qt too]' \
    '--version[Print the version]' \
    '*:chart:_files'
