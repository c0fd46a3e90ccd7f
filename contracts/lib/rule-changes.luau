--!strict
-- The instructions that change rules. rule-changes.toml has their wordings, and a game says what each change does.

local editor = require("lib/editor")
local names = require("lib/rule-names")

export type NewRule = {
    text: string,
    title: string?,
    power: number?,
    number: number?,
    sort: string?,
    category: string?,
    accepted: boolean?,
}
-- Each field that the amendment changes.
export type Amendment = { text: string?, title: string?, power: number? }

export type Ruleset = {
    -- The clauses of the game's text, for receipts.
    enacting_clause: string?,
    changing_clause: string?,

    enact: (instrument: Holder, new: NewRule) -> (),
    -- `new.text` is empty if the old one is to be used.
    reenact: (instrument: Holder, new: NewRule) -> (),
    -- Stops the step unless the instrument may amend the target, which need not be a rule.
    permit: (instrument: Holder, target: Holder, edits: { any }) -> (),
    amend: (instrument: Holder, target: Holder, amendment: Amendment) -> (),
    repeal: (instrument: Holder, rule: Holder) -> (),
}

-- In bytes, of a first line that is taken for a title.
local LONGEST_TITLE = 70

local rule_changes = {}

-- Without the mark that ends its author's own sentence.
local function title_in(written: string): string
    local title = written:gsub("%s+", " ")
    return title:match("^(.*[%w)])[.,]$") or title
end

local function target_of(instrument: Holder, said: Said): Holder
    if said.rule then
        return names.meant(said.rule :: any, said.accepted :: any)
    end
    return if is(instrument, "contract") then instrument else hold("it does not say which rule it changes")
end

-- Takes any heading off the text: "Title: Tea", "Power: 2", "Tea (Power=2)" or a bare title.
local function new_rule(said: any): NewRule
    local text, title, power = said.text or "", said.title, tonumber(said.power)
    while true do
        local first, rest = text:match("^([^\n]*)\n%s-\n?([ \t]*%S.*)$")
        local line: string = first or ""
        local label, value = line:match("^%s*(%a+)%s*[:=]%s*(.-)%s*$")
        local name, stated = line:match("^%s*(.-)%s*%([Pp]ower[%s=:-]*([%d.]+)%)%s*$")
        local is_bare = #line <= LONGEST_TITLE
            and line:match('^%s*"?%u.*[%w!?"]$')
            and text:match("^[^\n]*\n%s*\n")
        label = label and label:lower()
        if label == "title" then
            title = (value or ""):match('^"?(.-)"?$')
        elseif label == "power" and tonumber(value) then
            power = tonumber(value)
        elseif name then
            title, power = if name:match("^Rule %S+$") or name == "" then title else name, tonumber(stated)
        elseif is_bare and (title == nil or title == line:match('^%s*"?(.-)"?$')) then
            title = line:match('^%s*"?(.-)"?$')
        elseif not (label == "text" and value == "") then
            break
        end
        text = rest
    end
    text = text:match("^%s*[Tt]ext:%s*(.*)$") or text
    text = if text ~= said.text then text:match("^%s*{+(.-)}+%s*$") or text else text
    text = text:match("^%s*\n(.-)%s*$") or text:match("^ ?(.-)%s*$") or text
    if not title and not text:match("[.!?:]") and said.kind == "enact" then
        hold(`"{text}" may be the rule's title, and then its text is missing`)
    end
    return {
        text = if text == ""
            then ""
            else editor.apply("", { { operation = "replace", new = text } }, "the new rule"),
        title = title and title_in(title),
        power = power,
        number = tonumber(said.number or said.rule and said.rule.number),
        sort = said.sort,
        category = said.category,
        accepted = said.accepted,
    }
end

local function new_power(rule: Holder, edit: any): number
    local present = rule.Power or hold("rules have no power in this game")
    check(
        not edit.former or tonumber(edit.former) == present,
        `{rule} has power {present}, not {edit.former}`
    )
    if edit.power then
        return tonumber(edit.power) :: number
    end
    local sign = if edit.way == "up"
        then 1
        elseif edit.way == "down" then -1
        else hold("it does not say up or down")
    return math.round((present + sign * (tonumber(edit.amount) or 0)) * 1e6) / 1e6
end

local function amend(ruleset: Ruleset, instrument: Holder, said: any)
    local target, amendment: Amendment, edits = target_of(instrument, said), {}, {}
    ruleset.permit(instrument, target, said.edits)
    for _, edit in said.edits do
        if edit.operation == "retitle" then
            amendment.title = title_in(edit.title)
        elseif edit.operation == "power" then
            amendment.power = new_power(target, edit)
        else
            table.insert(edits, edit)
        end
    end
    if #edits > 0 then
        amendment.text = editor.apply(target.Text or "", edits, target.name, said.accepted)
        if amendment.text == "" and not said.accepted then
            hold(`it would leave {target} with no text`)
        end
    end
    local former = target.Title
    ruleset.amend(instrument, target, amendment)
    if amendment.title then
        target["Former Title"] = former
    end
end

local function exists(named: any): boolean
    if named.number then
        return is(find(`Rule {named.number}`), "rule") and names.meant(named) ~= nil
    end
    local title = named.title or named.name
    return #names.titled(title) > 0 or names.nearest(title) ~= nil and names.meant(named) ~= nil
end

local function answer(instrument: Holder, said: any): boolean
    local proposal = said.proposal
    if proposal and proposal.this then
        -- A text is carried out only once.
        return false
    elseif proposal then
        local answers = emit("adoption asked", { number = tonumber(proposal.number), title = proposal.title })
        return if #answers > 0
            then table.find(answers, true) ~= nil
            else hold("the game has no record of that proposal")
    elseif said.asks == "exists" then
        return exists(said.rule)
    elseif said.asks == "sole" then
        return #names.containing(said.text) == 1
    end
    local rule = target_of(instrument, said)
    if said.asks == "power" then
        local lead = (rule.Power or hold("rules have no power in this game")) - (tonumber(said.power) or 0)
        local meets =
            { less = lead < 0, at_most = lead <= 0, equal = lead == 0, at_least = lead >= 0, more = lead > 0 }
        return (meets :: any)[said.compare or "equal"]
    end
    return editor.has(rule.Text or "", said.place, said.asks :: any, said.text, rule.name)
end

-- Call it at the top level of a file, in a contract that declares the class "rule".
function rule_changes.declare(ruleset: Ruleset)
    -- So that a later clause may still know the rule by it.
    switch { name = "Former Title", of = "rule", type = "text", internal = true }

    instruction {
        name = "enact",
        clause = ruleset.enacting_clause,
        help = "Make a new rule.",
        example = 'Enact a new rule titled "Tea" with the text: {{ Tea is at five. }}',
        says = { "@change enact" },
        act = function(instrument, said)
            ruleset.enact(instrument, new_rule(said))
        end,
    }
    instruction {
        name = "reenact",
        clause = ruleset.enacting_clause,
        help = "Bring back a repealed rule.",
        example = "Reenact Rule 102.",
        says = { "@change reenact" },
        act = function(instrument, said: any)
            local new = new_rule(said)
            new.title = new.title or said.rule and (said.rule.title or said.rule.name)
            ruleset.reenact(instrument, new)
        end,
    }
    instruction {
        name = "amend",
        clause = ruleset.changing_clause,
        help = "Change a rule's text, title or power.",
        example = 'Amend Rule 101 by replacing "five" with "six" and by deleting the last paragraph.',
        says = { "@change amend" },
        act = function(instrument, said)
            amend(ruleset, instrument, said)
        end,
    }
    instruction {
        name = "repeal",
        clause = ruleset.changing_clause,
        help = "End a rule. Assets that bear its number go with it.",
        example = "Repeal Rule 102.",
        says = { "@change repeal" },
        act = function(instrument, said)
            local rule = target_of(instrument, said)
            if not is(rule, "rule") then
                hold(`{rule} is not a rule`)
            end
            names.doubt_former_title(rule, said.rule :: any, said.accepted :: any)
            ruleset.repeal(instrument, rule)
        end,
    }
    instruction { name = "answer a condition", unlisted = true, says = { "@change question" }, act = answer }
end

-- Makes a rule of what an adopted text states, or adds to the one that it has made so.
function rule_changes.take_statements(
    enact: (Holder, any) -> Holder,
    amend: (Holder, Holder, Amendment) -> ()
)
    on {
        name = "a stated rule",
        event = "stating",
        run = function(stated): Holder?
            local rule = stated.rule
            if not rule then
                return enact(stated.instrument, { title = stated.title, text = stated.text })
            end
            amend(stated.instrument, rule, { text = `{rule.Text} {stated.text}` })
            return rule
        end,
    }
end

-- A name for the instrument of a text that the officer applies. It takes none that the game may need.
function rule_changes.applied_name(name: string): string
    return `order of {name}`
end

return rule_changes
