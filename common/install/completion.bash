# Completion for clinic and clinic-grade. The words come from their own help; bash adds file names.
_clinic() {
    local words=
    case ${1##*/}:$COMP_CWORD:${COMP_WORDS[1]}:$2 in
    clinic-grade:*:-* | clinic:1:-*) words=$("$1" --help | grep -oE -- '--[a-z][a-z-]+') ;;
    clinic:1:* | clinic:2:help:*) words=$("$1" --help | awk '/^  [a-z]/ {print $1}') ;;
    clinic:*:-*) words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]+') ;;
    clinic:2:explain:*) words=$("$1" explain | awk '/^  / {print $1}') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2" | sort -u)
}
complete -o default -F _clinic clinic clinic-grade
