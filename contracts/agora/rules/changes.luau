--!strict
-- Clauses 2 to 4: enacting, amending, retitling and repealing rules, and changing their power.

local editor = require("lib/editor")
local history = require("./history")
local rule_changes = require("lib/rule-changes")

local TITLED = rule_changes.TITLED
-- A rule or a contract: by its name, with any title as a reminder, or by its title alone.
local IT = `(<target: holder> [[{TITLED}] <reminder: text>]|[the] rule [{TITLED}] <titled: text>)`

local function folded(title: string?): string
    return (string.gsub(string.lower(title or ""), "[%s%p]+", ""))
end

local function target_of(said: Said): Holder
    if said.titled then
        local found = {}
        for _, rule in members("rule") do
            if folded(rule.Title) == folded(said.titled) then
                table.insert(found, rule)
            end
        end
        check(#found > 0, `no rule is titled "{said.titled}"`)
        check(#found == 1, `{#found} rules are titled "{said.titled}", so the change is ambiguous and void`)
        return found[1]
    end
    local target = said.target or said.rule
    if said.reminder and is(target, "rule") and folded(target.Title) ~= folded(said.reminder) then
        fail(
            `{target} is titled "{target.Title}", not "{said.reminder}", so the change is ambiguous and void`
        )
    end
    return target
end

-- The most power that an instrument can touch or give.
local function reach(instrument: Holder): number
    local power = instrument.Power or 0
    check(power > 0, `{instrument} has no power to change the rules`)
    return if power >= this()["Unbounded Power"] then math.huge else power
end

local function changeable(instrument: Holder, rule: Holder): Holder
    check(
        is(rule, "rule"),
        `{rule} is not a rule{if string.match(rule.name, "^Rule %d+$") then " any more" else ""}`
    )
    check(
        rule.Power <= reach(instrument),
        `{rule} has power {rule.Power}, and {instrument} only {instrument.Power}`
    )
    return rule
end

local function check_range(power: number)
    local least, most = this()["Least Power"], this()["Most Power"]
    check(power >= least and power <= most, `a rule's power is from {least} to {most}, not {power}`)
end

local function changed(instrument: Holder, rule: Holder, change: string, former_power: number?)
    local author = instrument.Author
    history.record(rule, change, if author then `{instrument} ({author})` else instrument.name)
    emit(
        "rule changed",
        { rule = rule, instrument = instrument, power = math.max(rule.Power, former_power or 0) }
    )
end

local function enact(instrument: Holder, said: Said, title: string?)
    local asked = said.power or 1
    local power = math.min(asked, reach(instrument), this()["Most Power"])
    check_range(power)
    local number = next_number("rule", this()["Highest Number"])
    this()["Highest Number"] = math.max(number, this()["Highest Number"])
    local rule = create("rule", `Rule {number}`)
    rule.Title, rule.Text, rule.Power = title or instrument.Title, said.text, power
    say(
        `{instrument} enacts {rule}, "{rule.Title}", with power {power}{if power < asked
            then ", the most it can"
            else ""}.`
    )
    changed(instrument, rule, "Created")
end

local function amend(instrument: Holder, target: Holder, edit: any)
    -- Another contract may answer for a text that is no rule's.
    if
        not is(target, "rule") and emit("amending a text", { instrument = instrument, target = target })[1]
    then
        target.Text = editor.apply(target.Text or "", edit, target.name)
        return
    end
    local rule = changeable(instrument, target)
    rule.Text = editor.apply(rule.Text or "", edit, rule.name)
    rule.Revision += 1
    say(`{instrument} amends {rule}, "{rule.Title}".`)
    changed(instrument, rule, `Amended({rule.Revision})`)
end

local function retitle(instrument: Holder, target: Holder, title: string?)
    local rule = changeable(instrument, target)
    check(title and title ~= "", "a rule needs a title")
    say(`{instrument} retitles {rule} from "{rule.Title}" to "{title}".`)
    rule.Title = title
    changed(instrument, rule, "Retitled")
end

local function repeal(instrument: Holder, said: Said)
    local rule = changeable(instrument, target_of(said))
    say(`{instrument} repeals {rule}, "{rule.Title}".`)
    changed(instrument, rule, "Repealed")
    expel(rule, "rule")
end

rule_changes.declare {
    target = IT,
    detail = "(numbered|[with] number) <number: number>",
    repeals = { `{rule_changes.REPEAL} [rules] <rule: each rule>`, "repeal <titled: text>" },
    enacting_clause = "2",
    changing_clause = "3",
    enact = enact,
    amend = function(instrument, said, edit)
        amend(instrument, target_of(said), edit)
    end,
    retitle = function(instrument, said, title)
        retitle(instrument, target_of(said), title)
    end,
    repeal = repeal,
}

local function change_power(instrument: Holder, target: Holder, power: number)
    local rule = changeable(instrument, target)
    local former = rule.Power
    check_range(power)
    check(
        power <= reach(instrument),
        `{instrument} has power {instrument.Power}, so it cannot give a rule {power}`
    )
    check(power ~= former, `{rule} already has power {power}`)
    rule.Power = power
    say(`{instrument} changes the power of {rule} from {former} to {power}.`)
    changed(instrument, rule, `Power changed from {former} to {power}`, former)
end

local SHIFT = "(raise|lower|increase|decrease|reduce)"
local TO_POWER = "[from <former: decimal>] to <power: decimal>"

instruction {
    name = "change power",
    clause = "3",
    help = "Change a rule's power.",
    example = "Change the power of Rule 101 to 2.",
    says = {
        `{SHIFT} the power of <rule: rule> <reminder: text> {TO_POWER}`,
        `(change|set) (the power of {IT}|<rule: rule>'s power) {TO_POWER}`,
        `(change|set|{SHIFT}) {IT} to power <power: decimal>`,
        `{rule_changes.amend(IT)} by (changing|setting|raising|lowering|increasing|decreasing|reducing) its power {TO_POWER}`,
    },
    act = function(instrument, said)
        local rule = target_of(said)
        check((said.former or rule.Power) == rule.Power, `{rule} has power {rule.Power}, not {said.former}`)
        change_power(instrument, rule, said.power)
    end,
}

-- A rule change in the words of a switch, such as "Flip Rule 101's Power to 2."
offer {
    name = "flip",
    rules_only = true,
    run = function(instrument: Holder, rule: Holder, name: string, value: any)
        if name == "Title" then
            retitle(instrument, rule, value)
        elseif name == "Power" then
            change_power(instrument, rule, value or 1)
        else
            check(name == "Text", `a rule's {name} is not changed directly`)
            amend(instrument, rule, { operation = "replace", new = value })
        end
    end,
}

return {}
