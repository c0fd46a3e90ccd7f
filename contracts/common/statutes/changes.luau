--!strict
-- Rule changes. Before each, a listener to "rule change" may refuse it, or choose the kind of a new rule.

local editor = require("lib/editor")
local rule_changes = require("lib/rule-changes")
local rules = require("./rules")

words { name = "kind of rule", values = { "Persistent", "Ephemeral", "Dynastic" } }

-- A title with quotation marks in it has run on into words that were meant as something else.
local function title_in(written: string): string
    return if written:match('"') or written:match("“")
        then hold(`it is not clear that the title is {written}`)
        else written
end

-- The words that name the rule, whichever slots took them.
local function naming(said: Said): string
    if said.rule then
        return if said.reminder then `{said.rule} "{said.reminder}"` else said.rule.name
    end
    return said.written or `"{said.titled}"`
end

local function changing(instrument: Holder, change: string, written: string): Holder
    local rule = rules.meant(written)
    emit("rule change", { instrument = instrument, change = change, kind = rule.Kind })
    return rule
end

-- Rules have no power here, so one that is stated in Agora's manner is passed over.
local function enact(instrument: Holder, said: Said, title: string?)
    local written = title or hold("it gives the rule no title")
    local kinds = emit("rule change", { instrument = instrument, change = "enact", kind = said.kind })
    local rule = rules.enact(title_in(written), said.text, kinds[1] or said.kind or "Ordinary")
    say(`The rule "{rule.Title}" is enacted.`)
end

local function amend(instrument: Holder, said: Said, edit: any)
    local rule = changing(instrument, "amend", naming(said))
    rule.Text = editor.apply(rule.Text or "", edit, `the rule "{rule.Title}"`)
    say(`The rule "{rule.Title}" is amended.`)
    if rule["First Title"] then
        refer(
            `The rule "{rule.Title}" is amended. The daemon keeps to its code until the contract is amended too.`
        )
    end
end

local function retitle(instrument: Holder, said: Said, title: string)
    rules.entitle(changing(instrument, "retitle", naming(said)), title_in(title))
end

-- The names of the rules in `the rules "Tea" and "Cake"` or `Rules 7, 8 and 9`, or else of the one.
local function each_named(written: string): { string }
    local names: { string } = {}
    local numbers = written:match("^[Rr]ules (%d[%d, ]* and %d+)$")
    if numbers then
        for number in numbers:gmatch("%d+") do
            table.insert(names, `Rule {number}`)
        end
    elseif written:match('^[^"]*[Rr]ules [^"]*"') or written:match('" and "') then
        for title in written:gmatch('"[^"]*"') do
            table.insert(names, title :: string)
        end
    else
        table.insert(names, written)
    end
    return names
end

local function repeal(instrument: Holder, said: Said)
    local written: string = naming(said):gsub("“", '"'):gsub("”", '"')
    local kind = written:lower():gsub(" of ", " "):gsub(" the ", " "):match("^%a+ (%a+) rules?$")
    if
        (kind == "dynastic" or kind == "ephemeral")
        and table.find({ "all", "every", "each", "the" }, written:lower():match("^%a+") or "")
    then
        local name = if kind == "dynastic" then "Dynastic" else "Ephemeral"
        emit("rule change", { instrument = instrument, change = "repeal", kind = name })
        rules.repeal_all(name)
        return
    end
    for _, name in each_named(written) do
        rules.repeal(changing(instrument, "repeal", name))
    end
end

local BY_TITLE = "[the] [persistent|ephemeral|dynastic] (rule|law) ["
    .. rule_changes.TITLED
    .. "] <titled: text>"

rule_changes.declare {
    target = "(" .. rule_changes.NUMBERED .. "|" .. BY_TITLE .. ")",
    -- A title needs no quotation marks.
    loose_target = "<written: words>",
    adjective = "[<kind: kind of rule>]",
    repeals = { "repeal <written: words>" },
    enact = enact,
    amend = amend,
    retitle = retitle,
    repeal = repeal,
}

return nil
