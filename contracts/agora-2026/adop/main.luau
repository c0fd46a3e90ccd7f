--!strict
contract {
    title = "Personnel",
    interface = 1,
    summary = "The offices, who holds them or stands in, and how complex they are.",
    needs = { "registrar" },
    stands_for = "offices",
}

require("./offices")
require("./holding")
require("./vacations")
require("./duties")
require("./authority")
require("./deputising")
require("./cabinet")
require("./petitions")
require("./report")
