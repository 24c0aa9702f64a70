#!/bin/sh
# Runs the AVX-512 tests of this package on an emulated CPU: Bochs boots a
# Linux kernel with the test binary as init. It takes a few minutes.
#
# Usage: emulate-avx512.sh VMLINUZ [TEST FLAG...]
# Debian packages: bochs bochs-term bochsbios vgabios isolinux syslinux-common
# xorriso cpio, and linux-image-cloud-amd64 for VMLINUZ.
set -eu
linux=$(realpath "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/cd"
CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go test -C "$(dirname "$0")" -c -o "$work/init" .
cd "$work"

echo init | cpio --quiet -o -H newc >cd/initrd
cp "$linux" cd/linux
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 cd
# When init ends, Linux panics and forces a triple fault, which stops Bochs.
cat >cd/isolinux.cfg <<END
default linux initrd=initrd console=ttyS0,115200 quiet mitigations=off panic=-1 reboot=triple -- -test.v -test.run=/avx512 $*
END
xorriso -as mkisofs -quiet -o cd.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table cd 2>/dev/null

cat >bochsrc <<END
megs: 512
cpu: model=corei7_skylake_x, ips=200000000, reset_on_triple_fault=0
ata0-master: type=cdrom, path=cd.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial.log
display_library: term
speaker: enabled=0
sound: driver=dummy
panic: action=fatal
log: bochs.log
END
# Debian's Bochs starts in its debugger.
echo continue | TERM=vt100 bochs -q -f bochsrc >/dev/null 2>&1 || true

grep -v '^=== RUN' serial.log
grep -q -- '--- PASS: .*/avx512' serial.log && grep -q '^PASS' serial.log
