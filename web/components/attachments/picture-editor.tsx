import { Box, Center, chakra, Flex, Text } from '@chakra-ui/react';
import { Crop, EyeOff, MoveUpRight, Square, Undo2 } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, useEffect, useState } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { ask } from '#web/ui/ask.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { toast } from '#web/ui/toast.tsx';
import { type Edit, flattened, frameOf, type Point, paint } from './picture-edits.ts';

const tools = {
  redact: { label: 'Redact', Icon: EyeOff },
  box: { label: 'Box', Icon: Square },
  arrow: { label: 'Arrow', Icon: MoveUpRight },
  crop: { label: 'Crop', Icon: Crop },
};

const STEPS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Anything smaller is a click. */
const MIN_PIXELS = 3;

interface PictureEditorProps {
  file: File;
  picture: ImageBitmap;
  action: string;
  note: string;
  onDone: (file: File | undefined) => void;
}

function PictureEditor({ file, picture, action, note, onDone }: PictureEditorProps) {
  const [canvas, setCanvas] = useState<HTMLCanvasElement | null>(null);
  const [tool, setTool] = useState<Edit['tool']>('redact');
  const [edits, setEdits] = useState<Edit[]>([]);
  const [drawn, setDrawn] = useState<Edit>();
  /** Where the keyboard points. */
  const [cursor, setCursor] = useState<Point>();
  const [left, top, width, height] = frameOf(picture, edits);
  useEffect(() => {
    if (canvas) paint(canvas, picture, edits, drawn);
  }, [canvas, picture, edits, drawn]);

  const inFrame = (x: number, y: number) => ({
    x: left + Math.min(Math.max(x, 0), width),
    y: top + Math.min(Math.max(y, 0), height),
  });

  function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
    const box = currentTarget.getBoundingClientRect();
    return inFrame(((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height);
  }

  function finish(to: Point) {
    if (!drawn) return;
    const sides = [to.x - drawn.from.x, to.y - drawn.from.y].map((side) => Math.abs(side) >= MIN_PIXELS);
    if (tool === 'arrow' ? sides.includes(true) : !sides.includes(false))
      setEdits([...edits, { ...drawn, to }]);
    setDrawn(undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step && event.key !== ' ') return;
    event.preventDefault();
    const { x, y } = cursor ?? { x: left + width / 2, y: top + height / 2 };
    const stride = event.shiftKey ? 1 : width / 50;
    const to = inFrame(x - left + (step?.x ?? 0) * stride, y - top + (step?.y ?? 0) * stride);
    setCursor(to);
    if (step) setDrawn(drawn && { ...drawn, to });
    else if (drawn) finish(to);
    else setDrawn({ tool, from: to, to });
  }

  // What is on the screen is what is saved, even a shape that the keyboard has not ended.
  const shown = drawn && drawn.tool !== 'crop' ? [...edits, drawn] : edits;
  const save = () =>
    shown.length === 0
      ? onDone(file)
      : flattened(picture, shown, file).then(onDone, (error) => toast.failure('Edit Failed', error));

  return (
    <Dialog title={`Edit ${file.name}`} size="xl" onClose={() => onDone(undefined)}>
      <DialogBody>
        <Flex gap="1" role="group" aria-label="Tools">
          {keysOf(tools).map((name) => {
            const { label, Icon } = tools[name];
            return (
              <Button
                key={name}
                size="xs"
                variant={name === tool ? 'subtle' : 'ghost'}
                colorPalette={name === tool ? 'accent' : undefined}
                aria-pressed={name === tool}
                onClick={() => setTool(name)}
              >
                <Icon /> {label}
              </Button>
            );
          })}
          <Button
            size="xs"
            variant="ghost"
            ms="auto"
            disabled={edits.length === 0}
            onClick={() => setEdits(edits.slice(0, -1))}
          >
            <Undo2 /> Undo
          </Button>
        </Flex>
        <Center p="3" bg="bg.muted" borderRadius="l2">
          <Box position="relative" minW="0">
            <chakra.canvas
              ref={setCanvas}
              role="application"
              aria-label="Picture. Drag on it, or move with the arrow keys and press Space at each corner"
              tabIndex={0}
              maxW="full"
              maxH="60vh"
              cursor="crosshair"
              touchAction="none"
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setCursor(undefined);
                setDrawn({ tool, from: pointOf(event), to: pointOf(event) });
              }}
              onPointerMove={(event) => drawn && !cursor && setDrawn({ ...drawn, to: pointOf(event) })}
              onPointerUp={(event) => finish(pointOf(event))}
              onKeyDown={onKeyDown}
            />
            {cursor && (
              <Box
                position="absolute"
                boxSize="2"
                m="-1"
                bg="accent.solid"
                outline="2px solid white"
                pointerEvents="none"
                style={{
                  left: `${(100 * (cursor.x - left)) / width}%`,
                  top: `${(100 * (cursor.y - top)) / height}%`,
                }}
              />
            )}
          </Box>
        </Center>
      </DialogBody>
      <DialogFooter>
        <Text flex="1" color="fg.muted" textStyle="xs">
          {note}
        </Text>
        <Button onClick={() => onDone(undefined)}>Cancel</Button>
        <Button data-autofocus variant="solid" onClick={save}>
          {action}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Lets the user crop, mark and redact a picture. Resolves to `file` itself if they changed nothing, and to undefined if they cancel. */
export async function editPicture(
  file: File,
  wording: { action: string; note: string },
): Promise<File | undefined> {
  const picture = await createImageBitmap(file);
  return ask<File | undefined>((answer) => (
    <PictureEditor file={file} picture={picture} {...wording} onDone={answer} />
  ));
}
