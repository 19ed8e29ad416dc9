"""The guest's cables and cards, and the faults that faults.c can give them."""

from machine import Machine, until

VIRTIO = "/sys/bus/virtio/drivers/virtio_gpu"
BOCHS = "/sys/bus/pci/drivers/bochs-drm"


class Hardware:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.virtio = machine.sh(f"cd {VIRTIO}; echo virtio*")

    @staticmethod
    def connector(number: int) -> str:
        return f"/sys/class/drm/card0-Virtual-{number}"

    def announce(self) -> None:
        """A uevent, which lacks HOTPLUG=1."""
        self.machine.sh("echo change >/sys/class/drm/card0/uevent")

    def plug(self, number: int = 1, announce: bool = True) -> None:
        self.machine.sh(f"echo on >{self.connector(number)}/status")
        if announce:
            self.announce()

    def unplug(self, number: int = 1, announce: bool = True) -> None:
        self.machine.sh(f"echo off >{self.connector(number)}/status")
        if announce:
            self.announce()

    def has_signal(self, number: int = 1) -> bool:
        folder = self.connector(number)
        return self.machine.sh(f"cat {folder}/enabled {folder}/dpms").split() == ["enabled", "On"]

    def loses_signal(self) -> None:
        until("the signal to stop", lambda: not self.has_signal())
        self.machine.shows()

    def remove_card(self) -> None:
        self.machine.sh(f"echo {self.virtio} >{VIRTIO}/unbind")

    def restore_card(self) -> None:
        self.machine.sh(f"[ -e {VIRTIO}/{self.virtio} ] || echo {self.virtio} >{VIRTIO}/bind")

    def add_second_card(self) -> None:
        self.machine.sh("modprobe bochs; udevadm settle")

    def remove_second_card(self) -> None:
        self.machine.sh(
            f"for card in {BOCHS}/0*; do [ ! -e $card ] || echo ${{card##*/}} >{BOCHS}/unbind; done"
        )

    def fault(self, *names: str) -> None:
        """These faults from now on, and no others."""
        made = "".join(f"; : >/run/faults/{name}" for name in names)
        self.machine.sh(f"mkdir -p /run/faults; rm -f /run/faults/*{made}")

    def reset(self) -> None:
        self.fault()
        self.machine.call("drop_master")
        self.remove_second_card()
        self.restore_card()
        self.machine.sh(
            "[ ! -e /sys/module/bochs ] || modprobe --remove bochs; "
            f"echo detect >{self.connector(1)}/status; echo detect >{self.connector(2)}/status"
        )
        self.announce()
