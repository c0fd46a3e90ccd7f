--!strict
-- Clauses 7 and 8: texts that the officer applies, and cleanings and refilings.

local names = require("lib/rule-names")
local rule_changes = require("lib/rule-changes")

class { name = "instrument" }
switch { name = "Title", of = "instrument", type = "text", internal = true }
switch { name = "Power", of = "instrument", type = "decimal", internal = true }
switch { name = "Author", of = "instrument", type = "person", internal = true }
-- The text and index with which the officer last applied it.
switch { name = "Applied", of = "holder", type = "text", internal = true }

local function applied_name(given: string): (string, number?)
    local number = tonumber(given:lower():gsub("^proposal", "p"):match("^p%s*#?(%d+)$"))
    return if number then `Proposal {number}` else rule_changes.applied_name(given), number
end

offer { name = "applied_name", run = applied_name }

on {
    name = "a text adopted elsewhere",
    event = "adopted elsewhere",
    order = 60,
    run = function(adopted): Holder
        local name, number = applied_name(adopted.name)
        local instrument = find(name) or create("instrument", name)
        local applied = `{adopted.ai} {adopted.text}`
        check(
            not number or instrument.Applied ~= applied,
            `{name} has been applied already, with that very text`
        )
        instrument.Applied = applied
        if is(instrument, "instrument") then
            instrument.Title, instrument.Power = adopted.title, math.min(adopted.ai, this()["Most Power"])
        end
        this()["Highest Proposal"] = math.max(this()["Highest Proposal"], number or 0)
        return instrument
    end,
}

on {
    name = "whether a text was applied",
    event = "adoption asked",
    run = function(asked): boolean?
        for _, instrument in members("instrument") do
            if
                instrument.name == `Proposal {asked.number}`
                or asked.title and instrument.Title == asked.title
            then
                return true
            end
        end
        return nil
    end,
}

local RULE = "(<rule: rule> [<reminder: text>]|[the] rule [titled|entitled] <reminder: text>)"

local function rule_in(said: any): Holder
    return names.meant { number = said.rule and said.rule.name:match("%d+"), title = said.reminder }
end

local function correction(rule: Holder, said: any): string
    if said.title then
        return `Retitle {rule} to \{{said.title}}`
    end
    return if said.list then `Amend {rule} as follows: \{\n{said.list}\n}` else `Amend {rule} by {said.steps}`
end

-- Gives the instrument and its text, or stops the step if that would do more than correct the rule.
local function corrector(player: Holder, said: Said): (Holder, string, Rehearsal)
    local rule, noun = rule_in(said), if said.title then "Refiling" else "Cleaning"
    local instrument = find(noun) or create("instrument", noun)
    instrument.Author, instrument.Power = player, this()["Unbounded Power"]
    local text = correction(rule, said)
    local trial = rehearse(text, instrument)
    for _, change in trial.changes do
        check(
            change.holder == rule and change.name ~= "Power" and change.after ~= nil,
            `a {noun:lower()} changes only the text and title of {rule}`
        )
    end
    check(#trial.code == 0, `a {noun:lower()} changes no code`)
    return instrument, text, trial
end

local function correct(player: Holder, said: Said)
    local instrument, text = corrector(player, said)
    carry_out(text, instrument, true)
end

action {
    name = "clean",
    clause = "8",
    help = "Correct a rule's spelling, grammar or layout.",
    example = 'I intend, without objection, to clean Rule 101 by replacing "teh" with "the".',
    says = { `clean [up] {RULE} (by <steps: words>|as follows <list: text>)` },
    by = "player",
    dependent = { { method = "objection" } },
    act = correct,
}

action {
    name = "refile",
    clause = "8",
    help = "Give a rule a new title.",
    example = 'I intend, without objection, to refile Rule 101 as "First".',
    says = {
        `refile {RULE} (as|to|under|[with|under|specifying] the [new] title|by (retitling|renaming) it [to|as]) <title: name>`,
    },
    by = "player",
    dependent = { { method = "objection" } },
    act = correct,
}

return {}
