--!strict
local common = {}

common.Building = ("Building" :: any) :: Holder
common.Quarry = ("Quarry" :: any) :: Holder

function common.in_force(rule: string): boolean
    return call("statutes.in_force", rule)
end

function common.require_rule(rule: string)
    check(common.in_force(rule), `the rule {rule} has been repealed`)
end

function common.clear(switch: string)
    for _, holder in flipped(switch) do
        holder[switch] = nil
    end
end

return common
