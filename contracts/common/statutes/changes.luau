--!strict
-- Rule changes. Before each, a listener to "rule change" may refuse it, or choose the kind of a new rule.

local rule_changes = require("lib/rule-changes")
local rules = require("./rules")

words { name = "kind of rule", values = { "Persistent", "Ephemeral", "Dynastic" } }

class { name = "instrument" }

local function changing(instrument: Holder, change: string, rule: Holder)
    emit("rule change", { instrument = instrument, change = change, kind = rule.Kind })
end

local function kind_called(word: string?): string?
    local kinds = { persistent = "Persistent", ephemeral = "Ephemeral", dynastic = "Dynastic" }
    return word and (kinds[word:lower()] or hold(`the rules know no "{word}" rule`))
end

-- Rules have no power here, so one that is stated in Agora's manner is passed over.
local function enact(instrument: Holder, new: any, number: number?): Holder
    local title, kind = new.title or hold("it gives the rule no title"), kind_called(new.sort)
    local kinds = emit("rule change", { instrument = instrument, change = "enact", kind = kind })
    local rule = rules.enact(title, new.text, kinds[1] or kind or "Ordinary", number)
    say(`The rule "{rule.Title}" is enacted.`)
    emit("rule written", { rule = rule, instrument = instrument })
    return rule
end

local function reenact(instrument: Holder, new: any)
    for _, rule in members("former rule") do
        local form = rule["Last Form"]
        if
            if new.number
                then rule.name == `Rule {new.number}`
                else form.title:lower() == string.lower(new.title or "")
        then
            local sort = if form.kind == "Ordinary" or form.kind == "Law" then nil else form.kind
            local text = if new.text ~= "" then new.text else form.text
            enact(
                instrument,
                { title = new.title or form.title, text = text, sort = sort },
                tonumber(rule.name:match("%d+"))
            )
            return
        end
    end
    hold("the game has no record of such a repealed rule")
end

local function permit(instrument: Holder, rule: Holder, edits: { any })
    check(is(rule, "rule"), `{rule} is not a rule`)
    for _, edit in edits do
        changing(instrument, if edit.operation == "retitle" then "retitle" else "amend", rule)
    end
end

local function amend(instrument: Holder, rule: Holder, amendment: any)
    if amendment.text then
        rule.Text = amendment.text
        say(`The rule "{rule.Title}" is amended.`)
        emit("rule written", { rule = rule, instrument = instrument })
    end
    if amendment.text and rule["First Title"] then
        refer(
            `The rule "{rule.Title}" is amended. The daemon keeps to its code until the contract is amended too.`
        )
    end
    if amendment.title then
        rules.entitle(rule, amendment.title)
    end
end

rule_changes.declare {
    enact = enact :: any,
    reenact = reenact,
    permit = permit,
    amend = amend,
    repeal = function(instrument, rule)
        changing(instrument, "repeal", rule)
        rules.repeal(rule)
    end,
}

rule_changes.take_statements(enact, amend)

instruction {
    name = "repeal all",
    help = "End every rule of a kind.",
    example = "Repeal all dynastic rules.",
    says = { "repeal (all|every|each|the) [of] [the] <kind: kind of rule> rules" },
    act = function(instrument, said)
        check(said.kind ~= "Persistent", "persistent rules are repealed one at a time")
        emit("rule change", { instrument = instrument, change = "repeal", kind = said.kind })
        rules.repeal_all(said.kind)
    end,
}

on {
    name = "a text adopted elsewhere",
    event = "adopted elsewhere",
    run = function(adopted): Holder
        local name = rule_changes.applied_name(adopted.name)
        return find(name) or create("instrument", name)
    end,
}

return nil
