import './jitless.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { ChakraProvider } from '@chakra-ui/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { queryClient } from '#web/api/client.ts';
import { refuseStrayDrop } from '#web/ui/file-input.ts';
import { Toasts } from '#web/ui/toast.tsx';
import { routes } from './routes.tsx';
import { system } from './theme.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root');

addEventListener('dragover', refuseStrayDrop);

createRoot(root).render(
  <StrictMode>
    <ChakraProvider value={system}>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={createBrowserRouter(routes)} />
        <Toasts />
      </QueryClientProvider>
    </ChakraProvider>
  </StrictMode>,
);
