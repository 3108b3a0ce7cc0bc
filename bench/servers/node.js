// A baseline: Node's own socket.io, as it comes.

import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http);
let revision = 0;

io.on("connection", (phone) => {
  phone.join("room");
  phone.emit("room", { revision: 0 });
});
io.of("/console").on("connection", (desk) => {
  desk.on("command", ({ snapshot }, acknowledge) => {
    const next = { ...snapshot, revision: ++revision };
    io.to("room").emit("room", next);
    acknowledge(next);
  });
});
http.listen(Number(process.argv.at(-1)), "127.0.0.1", () => {
  console.log(`Node is ready at 127.0.0.1:${http.address().port}`);
});
