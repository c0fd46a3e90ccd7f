--!strict
-- Where the first rules come from.

local rules = require("./rules")

local function kind_under(heading: string?): string?
    for _, kind in rules.KINDS do
        if heading and kind.heading:lower() == heading:lower() then
            return kind.name
        end
    end
    return nil
end

-- Each "### Title" under a heading such as "## Dynastic rules" is a rule.
local function set_out_in(text: string): { { title: string, kind: string, lines: { string } } }
    local found = {}
    local kind: string?, lines: { string }? = nil, nil
    for _, line in text:split("\n") do
        local marks, heading = line:match("^(#+) (.-)%s*$")
        if marks == "###" and kind and heading then
            local body = {}
            table.insert(found, { title = heading, kind = kind, lines = body })
            lines = body
        elseif marks then
            kind, lines = kind_under(heading), nil
        elseif lines then
            table.insert(lines, line)
        end
    end
    return found
end

-- One line for each paragraph and each item of a list, since reports fill to their own width.
local function unwrapped(lines: { string }): string
    local text, is_in_paragraph = "", false
    for _, line in lines do
        local words = line:match("^%s*(.-)%s*$") or ""
        local starts_item = words:match("^%- ") or words:match("^%d+%. ")
        if words ~= "" then
            text ..= (if not is_in_paragraph then "\n\n" elseif starts_item then "\n" else " ") .. words
        end
        is_in_paragraph = words ~= ""
    end
    return text:sub(3)
end

on {
    name = "a contract's rules",
    event = "installed",
    run = function(installed)
        if installed.replaced or not installed.authority then
            return
        end
        for _, rule in set_out_in(installed.text or "") do
            local text = unwrapped(rule.lines)
            rules.bind(rules.enact(rule.title, text, rule.kind))
        end
    end,
}

-- A ruleset given to `nomicd init` replaces the contracts' texts, and leaves their code in force.
on {
    name = "a given ruleset",
    event = "rules",
    run = function(given)
        if given == nil or #given == 0 then
            return
        end
        local kinds = {}
        for _, rule in members("rule") do
            kinds[rule.Title] = rule.Kind
            expel(rule, "rule")
        end
        for _, rule in given do
            local kind = kind_under(rule.category) or kinds[rule.title] or "Ordinary"
            rules.bind(rules.enact(rule.title, rule.text, kind, rule.number))
            this()["Highest Number"] = math.max(this()["Highest Number"], rule.number)
        end
    end,
}

return nil
