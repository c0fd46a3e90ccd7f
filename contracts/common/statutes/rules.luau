--!strict
-- The rules themselves.

local rules = {}

rules.KINDS = {
    { name = "Persistent", heading = "Persistent rules", entrenched = true },
    { name = "Ephemeral", heading = "Ephemeral rules", entrenched = false },
    { name = "Law", heading = "Laws", entrenched = true },
    { name = "Dynastic", heading = "Dynastic rules", entrenched = false },
    { name = "Ordinary", heading = "Rules", entrenched = false },
}

local LONGEST_TITLE = 200

class { name = "rule" }
class { name = "former rule" }
-- Its title, text and kind when it was repealed.
switch { name = "Last Form", of = "former rule", internal = true }
switch { name = "Title", of = "rule", type = "text" }
switch { name = "Kind", of = "rule", values = { "Persistent", "Ephemeral", "Law", "Dynastic", "Ordinary" } }
switch { name = "Text", of = "rule", type = "text", internal = true }
-- The title by which a contract's code knows it, whatever it is called now.
switch { name = "First Title", of = "rule", type = "text", internal = true }
switch { name = "Repealed", type = "list of text", internal = true }

local function folded(title: string): string
    return (title:lower():gsub("%s+", " "):gsub("^ ", ""):gsub("[ .,]+$", ""))
end

local function titled(title: string): Holder?
    for _, rule in members("rule") do
        if folded(rule.Title or "") == folded(title) then
            return rule
        end
    end
    return nil
end

local function is_entrenched(rule: Holder): boolean
    for _, kind in rules.KINDS do
        if kind.name == rule.Kind then
            return kind.entrenched
        end
    end
    return false
end

function rules.in_force(first_title: string): boolean
    return table.find(this().Repealed, first_title) == nil
end

function rules.entitle(rule: Holder, title: string)
    local other = titled(title)
    check(folded(title) ~= "" and #title <= LONGEST_TITLE, `a title has from 1 to {LONGEST_TITLE} characters`)
    check(other == nil or other == rule, `a rule is already titled "{title}"`)
    rule.Title = title
end

function rules.enact(title: string, text: string, kind: string, number: number?): Holder
    local name = `Rule {number or next_number("rule", this()["Highest Number"])}`
    local rule = find(name) or create("rule", name)
    enrol(rule, "rule")
    expel(rule, "former rule")
    rules.entitle(rule, title)
    rule.Kind = kind
    rule.Text = text
    return rule
end

-- The highest number in a ruleset that the game was started with.
switch { name = "Highest Number", default = 0, internal = true }

-- Puts a contract's code in force under this rule.
function rules.bind(rule: Holder)
    rule["First Title"] = rule.Title
    local repealed = this().Repealed
    local place = table.find(repealed, rule.Title)
    if place then
        table.remove(repealed, place)
        this().Repealed = repealed
    end
end

function rules.repeal(rule: Holder)
    local title, first_title, entrenched = rule.Title, rule["First Title"], is_entrenched(rule)
    local form = { title = title, text = rule.Text, kind = rule.Kind }
    emit("rule repealed", { rule = rule })
    expel(rule, "rule")
    enrol(rule, "former rule")
    rule["Last Form"] = form
    say(`The rule "{title}" is repealed.`)
    if first_title and entrenched then
        refer(`The rule "{title}" is repealed, but its code stays in force until the contract is amended.`)
    elseif first_title then
        local repealed = this().Repealed
        table.insert(repealed, first_title)
        this().Repealed = repealed
        emit("repealed", { rule = first_title })
    end
end

function rules.repeal_all(kind: string)
    for _, rule in members("rule") do
        if rule.Kind == kind then
            rules.repeal(rule)
        end
    end
end

return rules
