--!strict
contract {
    title = "Statutes",
    interface = 1,
    summary = "A ruleset of titled rules, and what an enacted text can do.",
    needs = { "roster" },
}

local marks = require("lib/marks")
local rules = require("./rules")
require("./starting")
require("./changes")
require("./entries")

-- A verb whose `clause` is a rule's first title works only until that rule is repealed.
on {
    name = "repealed verbs",
    event = "before act",
    order = 10,
    run = function(act)
        check(act.clause == nil or rules.in_force(act.clause), `the rule {act.clause} has been repealed`)
    end,
}

offer { name = "in_force", run = rules.in_force }
offer { name = "repeal_all", run = rules.repeal_all, rules_only = true }

report {
    name = "ruleset",
    title = "The Ruleset",
    office = "Rulekeepor",
    ratifies = false,
    history = false,
    data = function()
        local sections = {}
        for _, kind in rules.KINDS do
            local listed = {}
            for _, rule in members("rule") do
                if rule.Kind == kind.name then
                    table.insert(listed, { name = rule, title = rule.Title, text = rule.Text })
                end
            end
            if #listed > 0 then
                table.insert(sections, { heading = kind.heading, rules = listed })
            end
        end
        return { sections = sections, marks = marks.of(members("rule")) }
    end,
}
