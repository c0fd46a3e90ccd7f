--!strict
-- Assets that change hands by a trade or an auction, where their owner could have given them.

export type Goods = { { asset: string, count: number } }

local goods = {}

local function check_tradable(asset: string)
    local kind = traits(asset) or fail(`there is no longer any such asset as {asset}`)
    check(
        not kind.fixed or emit("tradable", { asset = asset })[1],
        `{asset} is fixed, so it cannot be traded`
    )
end

function goods.owned(owner: Holder, lots: { Lot }): Goods
    local found = {}
    for _, lot in lots do
        check(
            (lot.owner or owner) == owner and lot.count ~= 0,
            `{owner} can offer only one or more of eir own assets`
        )
    end
    for _, holding in settle(owner, lots) do
        check_tradable(holding.asset)
        table.insert(found, { asset = holding.asset, count = holding.count })
    end
    return found
end

function goods.named(lots: { Lot }): Goods
    local found = {}
    for _, lot in lots do
        local asset = lot.asset or hold(`it does not say which kind of {lot.family}`)
        check_tradable(asset)
        check(lot.count ~= 0, "each side must give something")
        table.insert(found, { asset = asset, count = lot.count or hold(`it does not say how many {asset}`) })
    end
    return found
end

function goods.wording(lots: Goods): string
    local items = {}
    for _, lot in lots do
        table.insert(items, `{lot.count} {lot.asset}`)
    end
    return table.concat(items, " and ")
end

function goods.take(owner: Holder, lots: Goods)
    for _, lot in lots do
        revoke(owner, lot.asset, lot.count)
    end
end

-- Any rule about who may give what can refuse.
local function clear(from: Holder, to: Holder, lot: { asset: string, count: number })
    check_tradable(lot.asset)
    emit("moving", { from = from, to = to, asset = lot.asset, count = lot.count })
end

-- Hands over what has been taken.
function goods.deliver(from: Holder, to: Holder, lots: Goods)
    for _, lot in lots do
        clear(from, to, lot)
        grant(to, lot.asset, lot.count)
    end
end

-- Neither pays with what e gets from the other.
function goods.swap(one: Holder, given: Goods, other: Holder, wanted: Goods)
    local sides = { { from = one, to = other, lots = given }, { from = other, to = one, lots = wanted } }
    for _, side in sides do
        local owed: { [string]: number } = {}
        for _, lot in side.lots do
            clear(side.from, side.to, lot)
            owed[lot.asset] = (owed[lot.asset] or 0) + lot.count
            local has = count(side.from, lot.asset)
            check(has >= owed[lot.asset], `{side.from} has {has} {lot.asset}, and it takes {owed[lot.asset]}`)
        end
    end
    for _, side in sides do
        for _, lot in side.lots do
            transfer(side.from, side.to, lot.asset, lot.count)
        end
    end
end

-- Never fails. What its owner can no longer own is lost and found.
function goods.give_back(owner: Holder, lots: Goods)
    for _, lot in lots do
        if traits(lot.asset) then
            grant(if may_own(owner, lot.asset) then owner else named("Lost and Found"), lot.asset, lot.count)
        end
    end
end

return goods
