--!strict
-- Clause 8: the monthly report.

local function each(class: string, described: (Holder) -> any): { any }
    local found = {}
    for _, holder in members(class) do
        local entry = described(holder)
        if entry then
            table.insert(found, entry)
        end
    end
    return found
end

report {
    name = "obligations",
    title = "Contracts, Pledges and Promises",
    office = "Notary",
    every = "month",
    data = function()
        return {
            contracts = each("contract", function(pact)
                return { name = pact, parties = pact.Parties, text = pact.Text }
            end),
            pledges = each("pledge", function(pledge)
                return {
                    name = pledge,
                    title = pledge.Title,
                    creator = pledge.Creator,
                    created = pledge.Created,
                    expires = pledge.Expires,
                    days = math.round((pledge.Expires - pledge.Created) / DAY * 100) / 100,
                    class = pledge["Infraction Class"],
                    text = pledge.Text,
                }
            end),
            promises = each("promise", function(promise)
                local bearers = {}
                for _, holding in owners(promise.name) do
                    table.insert(
                        bearers,
                        `{holding.owner}{if holding.count > 1 then ` ({holding.count})` else ""}`
                    )
                end
                return #bearers > 0
                    and {
                        name = promise,
                        title = promise.Title,
                        creator = promise.Creator,
                        bearers = bearers,
                        text = promise.Text,
                    }
            end),
            scheduled = each("scheduled action", function(action)
                return { name = action, creator = action.Creator, trigger = action.Trigger }
            end),
        }
    end,
}

on {
    name = "due",
    event = "due asked",
    run = function(): { Due }
        return { call("offices.report_due", "Notary", "month", "obligations") }
    end,
}

return {}
