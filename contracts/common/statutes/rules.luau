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

function rules.unquoted(written: string): string
    local plain = written:gsub("“", '"'):gsub("”", '"')
    return plain:match('^"(.*)"$') or plain:match("^'(.*)'$") or plain
end

-- The rule meant by `the rule titled "Tea"`, `Rule 7`, `Rule 7 "Tea"` or `Tea`.
function rules.meant(written: string): Holder
    local bare = written:gsub("^[Tt]he ", "")
    for _, kind in { "[Pp]ersistent", "[Ee]phemeral", "[Dd]ynastic" } do
        bare = bare:gsub(`^{kind} `, "")
    end
    local number, rest = bare:match("^[Rr]%a*%s*#?(%d+)[,:]?%s*(.*)$")
    local title = (rest or bare):gsub("^[Rr]ule ", ""):gsub("^[Ll]aw ", "")
    for _, word in { "titled", "entitled", "called", "named" } do
        title = title:gsub(`^{word}:? `, "")
    end
    title = rules.unquoted(title:match("^%((.*)%)$") or title)
    local by_title = titled(rules.unquoted(written)) or titled(title) or titled(`The {title}`)
    if by_title and (number == nil or rest == "") then
        return by_title
    end
    local by_number = if number then find(`Rule {number}`) else nil
    if by_number and is(by_number, "rule") then
        check(rest == "" or by_title == by_number, `{by_number} is not titled "{title}"`)
        return by_number
    end
    return fail(if number then `there is no Rule {number}` else `no rule is titled "{title}"`)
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
    expel(rule, "rule")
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
