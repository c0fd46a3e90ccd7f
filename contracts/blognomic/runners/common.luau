--!strict
local common = {}

common.Game = ("Game" :: any) :: Holder
common.Grue = ("Grue" :: any) :: Holder

function common.in_force(rule: string): boolean
    return call("statutes.in_force", rule)
end

function common.require_rule(rule: string)
    check(common.in_force(rule), `the rule {rule} has been repealed`)
end

-- Stops during Hiatus.
function common.clock(): Time
    return call("atomica.clock")
end

function common.clear(switch: string)
    for _, holder in flipped(switch) do
        holder[switch] = nil
    end
end

function common.listed(items: { any }, if_none: string): string
    return if #items == 0 then if_none else table.concat(items, ", ")
end

-- Nil if there are none.
function common.any_of(items: { string }, subject: string): any
    return if #items > 0 then items[hidden_roll(#items, subject)] else nil
end

-- That many different items in a random order, or all if there are fewer.
function common.some_of<T>(items: { T }, wanted: number, subject: string): { T }
    local left, picked = table.clone(items), {}
    while #picked < wanted and #left > 0 do
        table.insert(picked, table.remove(left, hidden_roll(#left, subject)) :: T)
    end
    return picked
end

function common.where<T>(items: { T }, test: (any) -> any): { T }
    local kept = {}
    for _, item in items do
        if test(item) then
            table.insert(kept, item)
        end
    end
    return kept
end

-- Declares a verb for players that works only by private mail.
function common.order(verb: Verb)
    verb.by = "player"
    verb.forum = "private"
    action(verb)
end

return common
