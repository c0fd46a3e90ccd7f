--!strict
-- Section VII: healing and Rolling Stones, which are open to the Dead.

local knights = require("./knights")

setting { name = "Healing HP", default = 2, min = 1, help = "The HP that one healing gives." }
setting { name = "Healing Gnomes", default = 2, min = 0, help = "One healing's price in Gnomes." }
setting { name = "Healing Notes", default = 4, min = 0, help = "One healing's price in Notes." }
setting { name = "Stone Gnomes", default = 7, min = 0, help = "A Rolling Stone's price in Gnomes." }
setting { name = "Stone Notes", default = 14, min = 0, help = "A Rolling Stone's price in Notes." }

asset { name = "Rolling Stone", called = { "Stone" }, owners = { "knight" }, fixed = true }

local function heal(knight: Holder, said: Said, amount: number)
    local full, dose = this()["Full HP"], this()["Healing HP"]
    local doses = math.ceil(amount / dose)
    check(knight.HP < full, `{knight} already has full HP`)
    check(
        doses > 0 and (amount % dose == 0 or knight.HP + amount == full),
        `healing gives {dose} HP at a time`
    )
    check(knight.HP + (doses - 1) * dose < full, `{knight} is only {full - knight.HP} HP short; heal by less`)
    knights.pay_for(knight, said, "Healing", doses)
    knight.HP = math.min(full, knight.HP + amount)
end

local function roll_stone(knight: Holder, payment: { Lot }?, patient: Holder)
    check(count(knight, "Rolling Stone") > 0, `{knight} has no Rolling Stone`)
    check(patient.HP < this()["Full HP"], `{patient} already has full HP`)
    pay(knight, payment, { ["Rolling Stone"] = 1 })
    patient.HP = this()["Full HP"]
end

local function is_stone(payment: { Lot }?): boolean
    return payment ~= nil and payment[1].family == "Rolling Stone"
end

local HP = "(HP|hit points|health)"

action {
    name = "heal",
    clause = "VII",
    help = "Gain {Healing HP} HP, for {Healing Gnomes} Gnomes or {Healing Notes} Notes.",
    example = "I destroy 2 Fire Gnomes to increase my HP by 2.",
    says = {
        `heal [<patient: knight>] [[by|for] <amount: number> [{HP}]]`,
        `(increase|raise|boost|heal|restore) (my|<patient: knight>'s) [own] {HP} [by <amount: number>]`,
        `(gain|regain|recover|restore) <amount: number> {HP}`,
        `add <amount: number> [{HP}] to my {HP}`,
        "(revive|resurrect|restore) <patient: knight>",
    },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        local patient = said.patient or knight
        if is_stone(said.payment) then
            roll_stone(knight, said.payment, patient)
        else
            check(patient == knight, "a Knight heals only emself; another takes a Rolling Stone")
            heal(knight, said, said.amount or this()["Healing HP"])
        end
    end,
}

action {
    name = "buy a Rolling Stone",
    clause = "VII",
    help = "Buy a Rolling Stone, for {Stone Gnomes} Gnomes or {Stone Notes} Notes.",
    example = "I create a Rolling Stone by destroying 7 Fire Gnomes.",
    says = { "@create Rolling Stone" },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        knights.buy(knight, said, "Stone")
    end,
}

action {
    name = "use a Rolling Stone",
    clause = "VII",
    help = "Use up a Rolling Stone to restore any Knight, anywhere, to full HP.",
    example = "I destroy a Rolling Stone to flip Bo's HP to 10.",
    says = {
        "@flip HP",
        "(use|roll|throw|cast) [my|a|one of my] [Rolling] (Stone|Stones) (on|at|for) <holder: knight>",
        `(restore|raise|increase|heal|return) (my|<holder: knight>'s) {HP} [from <former: number>] to (<value: number>|full)`,
        `(restore|heal) [<holder: knight>] (to (<value: number>|full) [{HP}]|fully|completely)`,
    },
    by = "knight",
    payment = "optional",
    act = function(knight, said)
        local patient, full = said.holder or knight, this()["Full HP"]
        local wanted = said.value or full
        check((said.former or patient.HP) == patient.HP, `{patient}'s HP is in fact {patient.HP}`)
        if said.payment and not is_stone(said.payment) and patient == knight then
            heal(knight, said, wanted - knight.HP)
        else
            check(wanted == full, `a Rolling Stone flips HP to {full}, and nothing flips it to {wanted}`)
            roll_stone(knight, said.payment, patient)
        end
    end,
}

return {}
