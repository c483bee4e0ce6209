#compdef tickfsm-cli
# The program says what may come next. Where it says nothing, files are offered.
local -a offers
offers=(${(f)"$(tickfsm-cli --complete "${(@)words[2,CURRENT]}" 2>/dev/null | tr '\t' :)"})
if (($#offers)); then
    _describe argument offers
else
    _files
fi
