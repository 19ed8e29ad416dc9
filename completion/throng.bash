# shellcheck shell=bash
# Completes throng's command line. src/cli/complete.c describes the answers.

_throng() {
	local words line=${COMP_LINE:0:COMP_POINT}
	# Not COMP_WORDS, which is also split at each = and :
	# shellcheck disable=SC2162 # a backslash does escape a space here
	read -a words <<<"$line"
	[[ $line != *[^\\][[:space:]] ]] || words+=("")

	# Bash replaces only $2, the part of the word after the last of those signs.
	local before=${words[-1]%"$2"} answer
	COMPREPLY=()
	while IFS=$'\t' read -r answer _; do
		if [[ $answer == :files ]]; then
			compopt -o filenames 2>/dev/null
			mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
		else
			COMPREPLY+=("${answer#"$before"}")
			[[ $answer != *= ]] || compopt -o nospace 2>/dev/null
		fi
	done < <("${1/#\~\//$HOME/}" --complete "${words[@]:1}" 2>/dev/null)
}

complete -F _throng throng throng-preview
