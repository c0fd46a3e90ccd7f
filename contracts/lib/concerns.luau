--!strict
-- The wordings of acts that may change an office's records without naming them, for a contract's `concerns`.

local concerns = {}

-- They carry out a text, which can do anything.
local BY_PROXY = {
    "cash|revive|schedule|scheduled|ratify",
    "resolve * proposal|referendum|referenda|decision",
    "resolve|declare|outcome * adopted",
    "do * same|likewise",
}
local DISPOSE = "transfer|give|send|pay|donate|gift|return|destroy|burn|take|spend"
-- They take in any asset, or end the contract or the citizenship by which it is owned.
local SWEEPING = {
    "asset|holdings|possessions|belongings|property|estate",
    `{DISPOSE} * everything|anything|stuff|things|it|them|these|those|rest|same|lot|remainder|half|whatever`,
    "all * own|have|possess",
    "shred|terminate|dissolve",
    "destroy|end the|this contract",
    "deregister|deregistering|unregister|quit",
    "leaving the game",
}
local UNPRICED = {
    "buy|purchase",
    "pay a|the|its fee|price|cost to",
    "pay|paying the required|usual|necessary fee",
    "paying the|a|its fee|price|cost",
    "for a|the fee",
    "money|currency|funds|balance",
}

function concerns.of(assets: { any }, others: { string }?): { string }
    local found: { string } = {}
    local function add(wordings: { string })
        for _, wording in wordings do
            if not table.find(found, wording) then
                table.insert(found, wording)
            end
        end
    end
    add(BY_PROXY)
    add(others or {})
    for _, kept in assets do
        add(if kept.fixed then {} else SWEEPING)
        -- To pay with a family, one must name the kinds.
        add(if kept.fixed or kept.kinds then {} else UNPRICED)
    end
    return found
end

return concerns
