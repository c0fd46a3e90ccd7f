--!strict
-- Clauses 2 to 4: enacting, amending, retitling and repealing rules, and changing their power.

local history = require("./history")
local places = require("lib/places")
local rule_changes = require("lib/rule-changes")

-- What a re-enactment brings back.
local KEPT = { "Title", "Text", "Power", "Revision", "History", "Category", "Annotations", "Place" }

-- The most power that an instrument can touch or give.
local function reach(instrument: Holder): number
    local power = instrument.Power or 0
    check(power > 0, `{instrument} has no power to change the rules`)
    return if power >= this()["Unbounded Power"] then math.huge else power
end

local function check_changeable(instrument: Holder, rule: Holder)
    check(is(rule, "rule"), `{rule} is not a rule`)
    check(
        rule.Power <= reach(instrument),
        `{rule} has power {rule.Power}, and {instrument} only {instrument.Power}{if instrument.Applied
            then "; --ai gives it more"
            else ""}`
    )
end

local function check_power(instrument: Holder, power: number)
    local least, most = this()["Least Power"], this()["Most Power"]
    check(power >= least and power <= most, `a rule's power is from {least} to {most}, not {power}`)
    check(
        power <= reach(instrument),
        `{instrument} has power {instrument.Power}, so it cannot give a rule {power}`
    )
end

local function changed(instrument: Holder, rule: Holder, change: string, former_power: number?)
    history.record(rule, change, history.cause(instrument))
    emit(
        "rule changed",
        { rule = rule, instrument = instrument, power = math.max(rule.Power, former_power or 0) }
    )
    if change == "Repealed" then
        emit("rule repealed", { rule = rule })
    else
        emit("rule written", { rule = rule, instrument = instrument })
    end
end

local function numbered(number: number): Holder
    this()["Highest Number"] = math.max(number, this()["Highest Number"])
    return create("rule", `Rule {number}`)
end

local function enact(instrument: Holder, new: any): Holder
    if new.sort then
        hold(`the rules know no "{new.sort}" rule`)
    end
    local asked = new.power or 1
    local power = math.min(asked, reach(instrument), this()["Most Power"])
    check_power(instrument, power)
    -- Only the Rulekeepor chooses a number.
    local chosen = instrument.Applied and new.number
    check(not chosen or not find(`Rule {chosen}`), `the number {chosen} has been used`)
    local rule = numbered(chosen or next_number("rule", this()["Highest Number"]))
    rule.Title = new.title
        or instrument.Title
        or hold("it gives the rule no title, and has none of its own; --title gives it one")
    rule.Text, rule.Power, rule.Category = new.text, power, new.category
    say(
        `{history.name(instrument)} enacts {rule}, "{rule.Title}", with power {power}{if power < asked
            then ", the most it can"
            else ""}.`
    )
    changed(instrument, rule, "Created")
    return rule
end

local function reenact(instrument: Holder, new: any)
    local number = new.number or hold("it does not give the rule's number")
    local rule = find(`Rule {number}`)
    check(not is(rule, "rule"), `{rule} is in force`)
    local former = rule and rule["Last Form"]
    if not former then
        local unknown = `the game has no record of Rule {number}`
        if new.text == "" or not new.title or number > this()["Highest Number"] then
            hold(`{unknown}; restate it with a title, a power and a text`)
        elseif not new.power then
            places.doubt(new.accepted, `{unknown}, and so none of its power`, "give it power 1")
        end
    end
    local revived = rule or numbered(number)
    enrol(revived, "rule")
    expel(revived, "former rule")
    for _, name in if former then KEPT else {} do
        revived[name] = former[name]
    end
    revived.Title, revived.Power = new.title or revived.Title, new.power or revived.Power
    revived.Text = if new.text ~= "" then new.text else revived.Text
    revived.Revision += if former then 1 else 0
    check_power(instrument, revived.Power)
    say(`{history.name(instrument)} re-enacts {revived}, "{revived.Title}", with power {revived.Power}.`)
    changed(instrument, revived, `Re-enacted({revived.Revision})`)
end

local function permit(instrument: Holder, target: Holder)
    -- Another contract may answer for a text that is no rule's.
    if is(target, "rule") or not emit("amending a text", { instrument = instrument, target = target })[1] then
        check_changeable(instrument, target)
    end
end

local function amend(instrument: Holder, rule: Holder, amendment: any)
    local by, title, power = history.name(instrument), amendment.title, amendment.power
    check(is(rule, "rule") or not (title or power), `{rule} is not a rule`)
    if amendment.text then
        rule.Text = amendment.text
    end
    if amendment.text and is(rule, "rule") then
        rule.Revision += 1
        say(`{by} amends {rule}, "{rule.Title}".`)
        changed(instrument, rule, `Amended({rule.Revision})`)
    end
    if title then
        check(title ~= "", "a rule needs a title")
        say(`{by} retitles {rule} from "{rule.Title}" to "{title}".`)
        rule.Title = title
        changed(instrument, rule, "Retitled")
    end
    if power then
        local former = rule.Power
        check_power(instrument, power)
        check(power ~= former or title or amendment.text, `{rule} already has power {power}`)
        rule.Power = power
        say(`{by} changes the power of {rule} from {former} to {power}.`)
        changed(instrument, rule, `Power changed from {former} to {power}`, former)
    end
end

local function repeal(instrument: Holder, rule: Holder)
    check_changeable(instrument, rule)
    say(`{history.name(instrument)} repeals {rule}, "{rule.Title}".`)
    changed(instrument, rule, "Repealed")
    local form = {}
    for _, name in KEPT do
        form[name] = rule[name]
    end
    expel(rule, "rule")
    enrol(rule, "former rule")
    rule["Last Form"] = form
end

rule_changes.declare {
    enacting_clause = "2",
    changing_clause = "3",
    enact = enact :: any,
    reenact = reenact,
    permit = permit,
    amend = amend,
    repeal = repeal,
}

-- A proposal that is itself a rule has nowhere to state a power but its adoption index.
rule_changes.take_statements(function(instrument: Holder, new: any): Holder
    return enact(instrument, { title = new.title, text = new.text, power = instrument.AI })
end, amend)

-- A rule change in the words of a switch, such as "Flip Rule 101's Power to 2."
offer {
    name = "flip",
    rules_only = true,
    run = function(instrument: Holder, rule: Holder, name: string, value: any)
        check(name == "Title" or name == "Power" or name == "Text", `a rule's {name} is not changed directly`)
        check_changeable(instrument, rule)
        amend(instrument, rule, { [name:lower()] = value or if name == "Power" then 1 else "" })
    end,
}

return {}
