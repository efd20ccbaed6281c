#compdef clinic clinic-grade
# The words come from the programs' own help.
case $service:$CURRENT:$words[2]:$PREFIX in
clinic-grade:*:-* | clinic:2:-*) compadd -- $($words[1] --help | grep -oE -- '--[a-z][a-z-]+') ;;
clinic:2:* | clinic:3:help:*) compadd -- $($words[1] --help | awk '/^  [a-z]/ {print $1}') ;;
clinic:*:-*) compadd -- $($words[1] $words[2] --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+') ;;
clinic:3:explain:*) compadd -- $($words[1] explain | awk '/^  / {print $1}') ;;
*) _files ;;
esac
