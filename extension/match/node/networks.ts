import { networkInterfaces, type NetworkInterfaceInfo } from "node:os";

/** An IPv4 address of this machine. */
export interface Network {
  address: string;
  /** The system's name for it, such as "Wi-Fi" or "en0". */
  adapter: string;
  /** Set for the adapter of a virtual machine, a container or a VPN, which a phone in the same room cannot reach. */
  isVirtual: boolean;
}

const VIRTUAL_NAME =
  /^(docker|br-[\da-f]{12}|virbr|veth[\da-f]{4}|lx[cd]br|incusbr|cni|podman|vboxnet|vmnet|vnic|bridge\d{3}|u?tun|tap|wg|zt)|VirtualBox|VMware|Tailscale|ZeroTier|VPN/i;
/** The host's end of VirtualBox, VMware and Parallels, and tunnels, which have no hardware address. */
const VIRTUAL_HARDWARE = /^(0a:00:27|00:50:56:c0|00:1c:42:00:00|00:00:00:00:00:00)/;
/** Windows may call VirtualBox's adapter just "Ethernet 2". */
const VIRTUALBOX_ADDRESS = "192.168.56.1";
const HYPER_V_HARDWARE = "00:15:5d";

function isVirtual(adapter: string, { address, mac }: NetworkInterfaceInfo): boolean {
  // Hyper-V's external switch is a "vEthernet" too, but has the real card's hardware address.
  const isHyperV = adapter.startsWith("vEthernet") && mac.startsWith(HYPER_V_HARDWARE);
  return (
    isHyperV ||
    address === VIRTUALBOX_ADDRESS ||
    VIRTUAL_NAME.test(adapter) ||
    VIRTUAL_HARDWARE.test(mac)
  );
}

/** Home and office networks come first. An adapter that has found no network gives itself an address in 169.254. */
function rank({ address, isVirtual }: Network): number {
  const ranges = ["192.168.", "10.", ""];
  const range = address.startsWith("169.254.")
    ? ranges.length
    : ranges.findIndex((start) => address.startsWith(start));
  return range + (isVirtual ? ranges.length + 1 : 0);
}

/** This machine's addresses, beginning with the one that a guest is likeliest to reach. */
export function listNetworks(adapters = networkInterfaces()): Network[] {
  return Object.entries(adapters)
    .flatMap(([adapter, all = []]) =>
      all
        .filter(({ family, internal }) => family === "IPv4" && !internal)
        .map((info) => ({ address: info.address, adapter, isVirtual: isVirtual(adapter, info) })),
    )
    .sort((a, b) => rank(a) - rank(b));
}

/** As in "Wi-Fi", or "docker0, virtual". */
export function describeAdapter({ adapter, isVirtual }: Network): string {
  return isVirtual ? `${adapter}, virtual` : adapter;
}
