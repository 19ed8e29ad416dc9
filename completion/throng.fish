# Completes throng's command line. src/cli/complete.c describes the answers.

function __throng_complete
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (commandline --current-token --cut-at-cursor)
    for answer in ($words[1] --complete $words[2..] "$word" 2>/dev/null)
        if test "$answer" = :files
            set -l option (string match --regex -- '^--[^=]*=' "$word")
            set -l path (string replace --regex -- '^--[^=]*=' '' "$word")
            __fish_complete_path "$path" | string replace --regex -- '^' "$option"
        else
            printf '%s\n' $answer
        end
    end
end

complete --command throng --command throng-preview --no-files --arguments '(__throng_complete)'
