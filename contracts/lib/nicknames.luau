--!strict
-- The verb by which a player takes another name.

local nicknames = {}

function nicknames.declare(clause: string)
    action {
        name = "take another name",
        clause = clause,
        help = "Answer to another name as well, once a week.",
        example = "Call me Captain.",
        says = {
            "^[please|you can|you may] call me <name: name>",
            "(change|set) my (name|nickname) to <name: name>",
            "(go by|answer to|take) the (name|nickname) <name: name>",
        },
        by = "citizen",
        act = function(person, said)
            local name = said.name :: string
            if string.match(name, "^%l") then
                hold(`"{name}" may be no name; a name starts with a capital`)
            end
            check(find(name) ~= person, `{person} already answers to {name}`)
            allow(person, "take another name", { times = 1, per = "week" })
            alias(person, name)
            say(`{person} also answers to {name}.`)
        end,
    }
end

return nicknames
