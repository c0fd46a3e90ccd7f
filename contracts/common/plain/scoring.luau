--!strict
-- Points of scoring, such as the penalty for a defeat, on which a later rule can take the place of an earlier one.

local draft = require("./draft")
local names = require("./names")
local wording = require("./wording")

type Draft = draft.Draft

local scoring = {}

local function others(d: Draft, point: string, is_later: boolean): { any }
    local found = {}
    for _, holder in flipped("Running") do
        local record = holder.Running
        local is_rival = record.id ~= d.text.id
            and (record.scoring or {})[point] ~= nil
            and not d.scoring[`all of {record.holder}`]
        local is_ahead = record.power > d.text.power
            or record.power == d.text.power and record.order > d.text.order
        if is_rival and is_ahead == is_later then
            table.insert(found, record)
        end
    end
    return found
end

-- Notes that the sentence sets a point. It gives way to a later one that replaces it.
-- `replaces` is "said" if the sentence speaks of an earlier figure, and "always" for a point that can have only one.
function scoring.set(d: Draft, point: string, replaces: string?)
    if d.text.confined then
        if replaces == "said" then
            names.check_rule(d, "take the place of a rule")
        end
        return
    end
    -- So that the text is made again when a rule that replaces it comes or goes.
    d.meanings[point] = d.meanings[point] or {}
    for _, record in others(d, point, true) do
        if record.scoring[point] == "replaces" then
            draft.refuse(d, `{record.holder} has taken its place`)
        end
    end
    local rules, kept = {}, {}
    for _, record in others(d, point, false) do
        if replaces or d.prevails["*"] or d.prevails[`{record.order}`] then
            table.insert(rules, record.holder :: string)
        else
            table.insert(kept, record.holder :: string)
        end
    end
    local was_made = table.find(d.text.declared or {}, point) ~= nil
    if replaces == "said" and #rules == 0 and not was_made then
        draft.refuse(d, "no earlier sentence that runs gives what it would replace")
    end
    local is_replacing = #rules > 0 or was_made and (replaces or next(d.prevails)) ~= nil
    d.scoring[point] = if is_replacing then "replaces" else d.scoring[point] or "sets"
    draft.at_last(d, function()
        if is_replacing then
            draft.say(d, "this takes the place of what earlier rules say of that")
        elseif #kept > 0 then
            draft.say(
                d,
                `{wording.listed(kept, "and")} applies as well, unless you add "instead of" and its figure`
            )
        end
    end)
end

-- Stops all that another rule's sentences do, for as long as this one runs.
function scoring.displace(d: Draft, name: string)
    names.check_rule(d, "take the place of a rule")
    local record: any = (find(name, "rule") or {} :: any).Running
    if not record then
        draft.refuse(d, `no sentence of {name} runs`)
    elseif record.power > d.text.power or record.order >= d.text.order then
        draft.refuse(d, `{name} prevails over this rule`)
    end
    d.scoring[`all of {name}`], d.last.denial = "replaces", d.sentence
    draft.say(d, `the sentences of {name} stop, except those that declare something`)
end

-- The rule that has taken the place of this whole text.
function scoring.successor(d: Draft): Holder?
    local point = `all of {d.text.holder}`
    d.meanings[point:lower()] = d.meanings[point:lower()] or {}
    return (others(d, point, true)[1] or {} :: any).holder
end

return scoring
