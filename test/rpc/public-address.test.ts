import { expect, test } from "vitest";
import { isPublicIp } from "../../src/rpc/public-address.js";

test.each([
  ...["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"],
  ...[
    "::1",
    "::",
    "fe80::1",
    "fd00::1",
    "::ffff:127.0.0.1",
    "::ffff:a00:1",
    "64:ff9b::a00:1",
    "2002:a00:1::",
    "::a00:1",
  ],
  "not an address",
])("%s is not public", (address) => {
  expect(isPublicIp(address)).toBe(false);
});

test.each(["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34"])("%s is public", (address) => {
  expect(isPublicIp(address)).toBe(true);
});
