#compdef throng throng-preview
# Completes throng's command line. src/cli/complete.c describes the answers.

local answer result=1
local -a whole unfinished
for answer in ${(f)"$(${(Q)~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
	case $answer in
	:files)
		compset -P '--*='
		_files && result=0
		;;
	*=$'\t'*) unfinished+=("${${answer//:/\\:}/$'\t'/:}") ;;
	*) whole+=("${${${answer//:/\\:}/$'\t'/:}%:}") ;;
	esac
done
_describe throng whole -- unfinished -S '' && result=0
return result
