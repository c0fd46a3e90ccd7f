--!strict
-- Clause 6: the short and the full ruleset.

local filing = require("./filing")
local history = require("./history")

local marks = require("lib/marks")

-- The heading that the ruleset came with, with its figures brought up to date.
local function heading(written: string, rules: { Holder }): string
    local highest = 0
    for _, rule in rules do
        highest = math.max(highest, tonumber(rule.name:match("%d+")) or 0)
    end
    local figures: { { any } } = {
        { "(Number of rules currently enacted: *)%d+", #rules },
        { "(Highest ID'd rule in this ruleset: *)%d+", highest },
        { "(Highest ID'd Rule Enacted: *)%d+", this()["Highest Number"] },
        {
            "(Highest ID'd Proposal Passed: *)%d+",
            math.max(this()["Highest Proposal"], tonumber(written:match("Proposal Passed: *(%d+)")) or 0),
        },
        { "(Date of this ruleset: *)%S[^\n]*", history.today() },
    }
    for _, figure in if this()["Last Change"] then figures else {} do
        written = written:gsub(figure[1], `%1{figure[2]}`)
    end
    return written
end

local function repealed(): { any }
    local found = {}
    for _, rule in members("former rule") do
        local form = rule["Last Form"]
        table.insert(found, {
            number = tonumber(rule.name:match("%d+")),
            title = form.Title or "",
            fate = form.History[#form.History],
        })
    end
    return found
end

local function ruleset(full: boolean): any
    local categories, by_name = {}, {}
    local powers: { any }, by_power: { [number]: any } = {}, {}
    local rules, layout = filing.in_order(), this().Layout or {}
    for _, rule in rules do
        local name, power = rule.Category or filing.UNSORTED, rule.Power
        if not by_name[name] then
            by_name[name] =
                { name = name, description = (layout.descriptions or {})[name], rules = {} :: { any } }
            table.insert(categories, by_name[name])
        end
        table.insert(by_name[name].rules, {
            number = tonumber(string.match(rule.name, "%d+")),
            title = rule.Title or "",
            text = rule.Text or "",
            power = power,
            written_power = if tonumber(rule["Written Power"]) == power then rule["Written Power"] else nil,
            revision = rule.Revision,
            history = if full then rule.History or {} else nil,
            annotations = if full then rule.Annotations or {} else nil,
        })
        if not by_power[power] then
            by_power[power] = { power = power, count = 0 }
            table.insert(powers, by_power[power])
        end
        by_power[power].count += 1
    end
    table.sort(powers, function(left: any, right: any)
        return left.power > right.power
    end)
    return {
        categories = categories,
        count = #rules,
        powers = powers,
        highest = this()["Highest Number"],
        last_change = this()["Last Change"] or "none",
        heading = if layout.heading then heading(layout.heading :: any, rules) else nil,
        ending = layout.ending,
        pads = layout.pads == true,
        repealed = if full then repealed() else nil,
        marks = marks.of(rules),
    }
end

report {
    name = "ruleset",
    title = "The Short Logical Ruleset",
    office = "Rulekeepor",
    ratifies = false,
    history = false,
    data = function()
        return ruleset(false)
    end,
}

report {
    name = "full-ruleset",
    title = "The Full Logical Ruleset",
    office = "Rulekeepor",
    weekly = false,
    ratifies = false,
    history = false,
    data = function()
        return ruleset(true)
    end,
}

return {}
