--!strict
-- Clauses 1 and 2: the Rulekeepor's say over a new rule's number and title.

local calendar = require("lib/calendar")

-- When it was enacted, until the Rulekeepor has given its number.
switch { name = "Unnumbered", of = "rule", type = "time", internal = true }
-- It has only the title of the text that enacted it.
switch { name = "Untitled", of = "rule", default = false, internal = true }

local MOVED =
    { "Title", "Text", "Power", "Revision", "History", "Category", "Annotations", "Place", "Untitled" }

on {
    name = "new rules",
    event = "rule changed",
    run = function(change)
        local rule, history = change.rule, change.rule.History or {}
        local latest: string = history[#history] or ""
        if latest:find("^Created") then
            rule.Unnumbered, rule.Untitled = now(), rule.Title == change.instrument.Title
        elseif latest:find("^Retitled") then
            rule.Untitled = nil
        end
        -- Rule 1681 asks for the coauthors too.
        local coauthors = meaning("Coauthors").switches[1] and change.instrument.Coauthors
        local before, after = latest:match("^(.*)(%), [^,]*)$")
        if before and type(coauthors) == "string" then
            history[#history] = `{before}; with {coauthors}{after}`
            rule.History = history
        end
    end,
}

-- A ruleset that lists a rule has given its number.
local function is_unnumbered(rule: Holder): boolean
    local listed = math.max(last_published("ruleset") or 0, named("Rulekeepor")["Last Weekly"] or 0)
    return rule.Unnumbered ~= nil and rule.Unnumbered >= listed
end

local function rule_meant(said: Said): Holder
    local found = {}
    for _, rule in if said.rule then { said.rule } else members("rule") do
        if
            said.rule
            or (
                if said.called
                    then (rule.Title or ""):lower() == string.lower(said.called :: any)
                    else is_unnumbered(rule)
            )
        then
            table.insert(found, rule)
        end
    end
    if #found ~= 1 then
        hold("it is not plain which rule is meant; give the number that the daemon has for it")
    end
    return found[1]
end

local function renumber(rule: Holder, number: number): Holder
    local name = `Rule {number}`
    local other = find(name)
    if other and is(other, "rule") and is_unnumbered(other) then
        hold(`the daemon has {name} for another new rule; first give that one a number that is free`)
    end
    check(not (is(other, "rule") or is(other, "former rule")), `the number {number} has been used`)
    local renumbered, rules = other or create("rule", name), named("Rules")
    enrol(renumbered, "rule")
    for _, switch in MOVED do
        renumbered[switch] = rule[switch]
    end
    rules["Highest Number"] = math.max(rules["Highest Number"], number)
    emit("rule written", { rule = renumbered, former = rule })
    expel(rule, "rule")
    return renumbered
end

local RULE = "(<rule: rule>|the [new] rule [titled|entitled] <called: text>|the new rule)"
local NUMBER = "[the] [id] (number|id) <number: number>"

action {
    name = "number a rule",
    clause = "1",
    help = "As the Rulekeepor, give a new rule its ID number.",
    example = 'I assign the ID number 2730 to the rule "Tea".',
    says = {
        `(assign|give) {NUMBER} to {RULE}`,
        `(assign|give) {RULE} {NUMBER}`,
        `(designate|number|renumber) {RULE} [as|to] [rule] <number: number>`,
    },
    act = function(actor, said)
        call("offices.exercise", "Rulekeepor", actor)
        local rule = rule_meant(said)
        check(said.number > 0, "a rule's number is 1 or more")
        if rule.name ~= `Rule {said.number}` then
            check(is_unnumbered(rule), `{rule} already has its number`)
            rule = renumber(rule, said.number)
        end
        rule.Unnumbered = nil
        say(`"{rule.Title}" is {rule}.`)
    end,
}

action {
    name = "title a rule",
    clause = "2",
    help = "As the Rulekeepor, give a title to a rule that was enacted with none.",
    example = 'I assign the title "Tea" to Rule 101.',
    says = {
        "(assign|give) the title <title: text> to <rule: rule>",
        "(assign|give) <rule: rule> the title <title: text>",
        "title <rule: rule> [as] <title: text>",
    },
    act = function(actor, said)
        call("offices.exercise", "Rulekeepor", actor)
        local rule = said.rule
        check(
            rule.Untitled or (rule.Title or "") == "",
            `{rule} has a title, so it is refiled without objection`
        )
        local history = rule.History or {}
        table.insert(history, `Titled by the Rulekeepor, {calendar.long(now())}`)
        rule.Title, rule.History, rule.Untitled = said.title, history, nil
    end,
}

action {
    name = "clean a title",
    clause = "2",
    help = "Without objection, correct a word of a rule's title.",
    example = 'I intend, without objection, to clean Rule 101 by replacing "Teh" with "The" in its title.',
    says = {
        "clean [up] <rule: rule> by (replacing|changing) <old: text> (with|to) <new: text> in (its|the) title",
        "clean [up] the title of <rule: rule> by (replacing|changing) <old: text> (with|to) <new: text>",
    },
    by = "player",
    dependent = { { method = "objection" } },
    act = function(player, said)
        local title: string = said.rule.Title
        local spans = search(title, said.old, true).spans
        check(#spans == 1, `the title of {said.rule} has "{said.old}" {#spans} times, and not once`)
        local instrument = find("Cleaning") or create("instrument", "Cleaning")
        instrument.Author, instrument.Power = player, named("Rules")["Unbounded Power"]
        call(
            "rules.flip",
            instrument,
            said.rule,
            "Title",
            title:sub(1, spans[1].first - 1) .. said.new .. title:sub(spans[1].last + 1)
        )
    end,
}

return {}
