--!strict
-- Clause 6: the short and the full ruleset.

local UNSORTED = "Other Rules"

-- The first rules keep the order that they came in, and later ones follow by number.
local function in_order(): { Holder }
    local rules, place: { [Holder]: number } = members("rule"), {}
    for index, rule in rules do
        place[rule] = rule.Place or 1e9 + index
    end
    table.sort(rules, function(left: Holder, right: Holder)
        return place[left] < place[right]
    end)
    return rules
end

local function ruleset(full: boolean): any
    local categories, by_name = {}, {}
    local powers: { any }, by_power: { [number]: any } = {}, {}
    local rules = in_order()
    for _, rule in rules do
        local name, power = rule.Category or UNSORTED, rule.Power
        if not by_name[name] then
            by_name[name] = { name = name, rules = {} :: { any } }
            table.insert(categories, by_name[name])
        end
        table.insert(by_name[name].rules, {
            number = tonumber(string.match(rule.name, "%d+")),
            title = rule.Title or "",
            text = rule.Text or "",
            power = power,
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
