--!strict
-- Ways to have steps done when something happens.

local draft = require("./draft")
local names = require("./names")

type Draft = draft.Draft

-- What an event gives its sentence, and how it is worded after its player.
export type Hook = { words: string, has: { string }, post: string?, is_impersonal: boolean? }

local hooks = {}

hooks.AUTHOR = { "let", "who", { "has", "$proposal", "Author" } }

function hooks.listen(d: Draft, event: string, ...: Formula)
    draft.declare(d, "on", { event = event, does = { ... } })
end

-- "The vote" is on whatever its rule last spoke of, which may be an election or a trial.
function hooks.check_subject(d: Draft)
    for place = d.sentence, 1, -1 do
        local subjects: { [string]: boolean } = {}
        for _, cue in d.sentences[place].cues do
            subjects[cue.vote or ""] = true
        end
        if subjects.other and not (subjects.proposal and place == d.sentence) then
            draft.refuse(d, 'the vote may be on something else; write "on a proposal" if it is not')
        elseif subjects.proposal then
            return
        end
    end
end

function hooks.check_proposals(d: Draft)
    hooks.check_subject(d)
    names.check_rule(d, "follow the proposals")
    if not names.meaning(d, "proposal").class then
        draft.refuse(d, "this game has no proposals")
    end
end

function hooks.on_change(d: Draft, name: string, test: Formula, who: Formula, steps: Formula)
    local fits = { "and", { "=", "$change.name", name }, test }
    local each = { "each", "change", "$changes", { "if", fits, { "do", { "let", "who", who }, steps } } }
    draft.declare(d, "standing", { watches = { name }, does = { each } })
end

return hooks
